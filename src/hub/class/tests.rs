use std::time::UNIX_EPOCH;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::config::Config;
use crate::protocol::LoginKey;
use crate::protocol::roster::{Effect, Roster, Row};

const NINE_B: &str = "Name,No,Class\nAda Kign,01,9B\nBo Li,02,9B\nBo Li,03,9B";

fn hub() -> Hub {
    let mut hub = Hub::new(Config::default(), Instant::now());
    hub.handle_load(crate::hub::Saved::default(), Instant::now());
    hub
}

/// Names are made from the first column.
fn roster(table: &str, update_by: Option<usize>) -> Roster {
    let mut lines = table.lines().map(|line| line.split(',').map(Into::into).collect());
    let headings = lines.next().unwrap();
    let rows = (2..).zip(lines).map(|(line, cells)| Row { line, cells }).collect();
    Roster { headings, rows, name_columns: vec![0], update_by, ..Roster::default() }
}

fn give(hub: &mut Hub, roster: &Roster) -> Result<Vec<RowOutcome>, AdminError> {
    let (outcomes, _) =
        hub.handle_roster(Plan::new(roster, &hub.roster_students()), Instant::now())?;
    hub.poll_changes();
    hub.handle_save(true, Instant::now());
    Ok(outcomes)
}

/// `+` for a student who was added, and `old>new` for one who was changed; or the refusal.
fn summary(hub: &mut Hub, roster: &Roster) -> String {
    let describe = |RowOutcome { effect, name, .. }| match effect {
        Effect::Added => format!("+{name}"),
        Effect::Changed { old_name } => format!("{old_name}>{name}"),
        Effect::Unchanged => name,
    };
    match give(hub, roster) {
        Ok(outcomes) => outcomes.into_iter().map(describe).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string().replace("nobody was registered.\n", ""),
    }
}

#[test]
fn each_row_is_added_changed_skipped_or_refused() {
    for (rows, update_by, start) in [
        ("Bo Li,03,9B\nCy Ng,04,9B", None, "Bo_Li2 +Cy_Ng"),
        ("Ada Kin,01,9C\nDi Wu,02,9C", None, "+Ada_Kin +Di_Wu"),
        (
            "Ada King,01,9B",
            None,
            "line 2: this may be a corrected row of Ada_Kign. If so, give --update-by",
        ),
        ("Ada Kign,01,9B\nAda King,01,9B", None, "Ada_Kign +Ada_King"),
        ("Kign Ada,01,9C", None, "line 2: this may be a corrected row of Ada_Kign."),
        ("Bo Li,02,9C", None, "line 2: this may be a corrected row of Bo_Li or Bo_Li2."),
        (
            "Ada King,01,9B\nBo Li,3,9C\nBo Li,02,9B",
            Some(1),
            "Ada_Kign>Ada_King Bo_Li2>Bo_Li2 Bo_Li",
        ),
        ("ADA KIGN,01,9B", Some(1), "Ada_Kign>ADA_KIGN"),
        ("Bo Lee,04,9B\nBo Lee,02,9B", Some(1), "+Bo_Lee2 Bo_Li>Bo_Lee"),
        ("Bo Lee,02,9B\nBo Li,03,9B", Some(1), "Bo_Li>Bo_Lee Bo_Li2"),
        (
            "Eve Kign,01,9B\nAda Kign,04,9B",
            Some(1),
            "line 2: this row would rename Ada_Kign, whose name is in line 3.",
        ),
        ("Ada Byron,01,9B\nBo Li,02,9B", None, "line 2: this may be a corrected row of Ada_Kign."),
        ("Ada Byron,01,9B", None, "+Ada_Byron"),
        ("Ada Byron (SEN),01,9C", Some(1), "Ada_Kign>Ada_Byron"),
        ("Bo Li,04,9B", Some(1), "+Bo_Li3"),
        ("Bo Li,,9B", Some(1), "line 2: the column of --update-by is empty"),
        (
            "Bo Li,02,9B\nBo Li,2,9C",
            Some(1),
            "line 3: the column of --update-by has the same in line 2",
        ),
        ("Bo Li,07,9B", Some(2), "line 2: this row fits Bo_Li and Bo_Li2;"),
        ("Di Wu,01,9C", Some(1), "line 2: the cell of --update-by is that of Ada_Kign, whose name"),
    ] {
        let mut hub = hub();
        give(&mut hub, &roster(NINE_B, None)).unwrap();
        let summary = summary(&mut hub, &roster(&format!("Name,No,Class\n{rows}"), update_by));
        assert!(summary.starts_with(start), "{rows}: {summary}");
    }
}

#[test]
fn a_new_column_or_a_new_heading_makes_no_second_student() {
    let mut hub = hub();
    give(&mut hub, &roster(NINE_B, None)).unwrap();
    let wider = "Name,No,Class,House\nAda King,01,9B,Elm";
    assert!(summary(&mut hub, &roster(wider, None)).contains("corrected row of Ada_Kign"));
    let reheaded = roster(&NINE_B.replace("No", "Number"), Some(1));
    assert!(summary(&mut hub, &reheaded).contains("Ada_Kign, whose row has nothing in the column"));
}

#[test]
fn other_columns_give_other_names_only_if_they_are_listed() {
    let mut hub = hub();
    let table =
        |class| roster(&format!("Name,No,Nickname,Class\nAda King,1,Addy,{class}"), Some(1));
    give(&mut hub, &Roster { name_columns: vec![2], ..table("9B") }).unwrap();
    assert_eq!(summary(&mut hub, &table("9C")), "Addy>Addy");
    assert_eq!(summary(&mut hub, &table("9C")), "Addy");
    assert_eq!(summary(&mut hub, &Roster { has_name_from: true, ..table("9C") }), "Addy>Ada_King");
}

#[test]
fn a_stored_password_is_ignored_and_goes_with_an_update() {
    let mut hub = hub();
    give(&mut hub, &roster("Name,No,password\nAda,1,hunter2", None)).unwrap();
    assert_eq!(summary(&mut hub, &roster("Name,No\nAda,1", None)), "Ada");
    assert_eq!(summary(&mut hub, &roster("Name,No\nAda,1", Some(1))), "Ada>Ada");
    assert_eq!(hub.roster_students()[0].row.cells.len(), 2);
}

#[test]
fn a_refusal_names_twenty_faults_and_counts_the_rest() {
    let namesakes = |from| {
        let rows: Vec<_> = (from..from + 300).map(|number| format!("Ada,{number}")).collect();
        roster(&format!("Name,No\n{}", rows.join("\n")), None)
    };
    let mut hub = hub();
    give(&mut hub, &namesakes(0)).unwrap();
    let refusal = summary(&mut hub, &namesakes(300));
    assert!(refusal.len() < 5_000 && refusal.lines().count() == 21, "{refusal}");
    assert!(refusal.ends_with(": 280 more faults"), "{refusal}");
}

#[test]
fn a_new_first_name_needs_the_other_cells_to_agree() {
    for (old, new, is_one_student) in [
        ("Tom Lee", "Sam Lee", false),
        ("Tom Lee", "Samantha Lee", false),
        ("Lee, Tom", "Lee, Sam", false),
        ("Jon King", "John Wu", false),
        ("Jon Lee", "John Lee", true),
        ("Ada King", "Ada Byron", true),
        ("King, Ada", "Byron, Ada", true),
        ("King, Ada", "Ada King", true),
    ] {
        let table = |name: &str, email| {
            let mut table = roster(&format!("Name,No,E-mail\n,3,{email}"), Some(1));
            table.rows[0].cells[0] = name.into();
            table
        };
        let mut hub = hub();
        give(&mut hub, &table(old, "a@example.org")).unwrap();
        let result = give(&mut hub, &table(new, "b@example.org"));
        assert_eq!(result.is_ok(), is_one_student, "{old} and {new}");
    }
    let mut hub = hub();
    give(&mut hub, &roster("Name,No,Class\nTom Lee,3,9B", None)).unwrap();
    let same_class = roster("Name,No,Class\nSam Lee,3,9B", Some(1));
    assert_eq!(summary(&mut hub, &same_class), "Tom_Lee>Sam_Lee");
}

#[test]
fn a_newcomer_to_the_smaller_class_does_not_replace_a_namesake_in_the_larger() {
    let mut hub = hub();
    for table in ["Name,No\nAda King,1\nTom Smith,2", "Name,No\nRaj Patle,1"] {
        give(&mut hub, &roster(table, None)).unwrap();
    }
    for newcomer in ["Amy Smith", "Sam Smith", "Tom Jones"] {
        let table = format!("Name,No\nRaj Patel,1\n{newcomer},2");
        let refusal = summary(&mut hub, &roster(&table, Some(1)));
        let start = "line 3: the cell of --update-by is that of Tom_Smith";
        assert!(refusal.starts_with(start), "{refusal}");
    }
    let larger = roster("Name,No\nAda Byron,1\nTom Smyth,2", Some(1));
    assert_eq!(summary(&mut hub, &larger), "Ada_King>Ada_Byron Tom_Smith>Tom_Smyth");
}

#[test]
fn an_undo_brings_back_a_name_that_another_has_taken() {
    let mut hub = hub();
    give(&mut hub, &roster("Name,No\nBartholomew Alexander,1\nBart Alexis,2", None)).unwrap();
    let everything = |hub: &Hub| {
        let mut class: Vec<_> =
            hub.roster_students().iter().map(|student| format!("{student:?}")).collect();
        class.sort();
        class
    };
    let before = everything(&hub);
    let plan = Plan::new(
        &roster("Name,No\nBart Alexander,1\nBartholomew Alexis,2", Some(1)),
        &hub.roster_students(),
    );
    let (outcomes, undo) = hub.handle_roster(plan, Instant::now()).unwrap();
    assert_eq!([&outcomes[0].name, &outcomes[1].name], ["Bart_Alexander", "Bartholomew_Alex"]);
    hub.handle_undo(undo, Instant::now());
    assert_eq!(everything(&hub), before);
}

/// Two classes that both count from 1. There are namesakes, but none with one number.
const PEOPLE: [([&str; 3], &str, &str); 6] = [
    (["Ada King", "Ada Kign", "Ada Byron"], "1", "9B"),
    (["Bo Li", "Bo Lu", "bo li"], "2", "9B"),
    (["Bo Li", "Bo Lee", "Bo Lu"], "3", "9B"),
    (["Bo Li", "Bo Lee", "Cy Li"], "1", "9C"),
    (["Ada King", "Eda King", "Ada Kign"], "2", "9C"),
    (["Zoë Ng", "Zoe Ng", "Ng Zoë"], "3", "9C"),
];

#[derive(Clone, Debug)]
enum Action {
    /// For each person, which of her spellings the table has, if she is in it.
    Roster {
        spellings: [Option<usize>; 6],
        update_by: Option<usize>,
        add: bool,
        new_keys: bool,
    },
    Exam(usize),
}

fn action() -> impl Strategy<Value = Action> {
    let spellings = prop::array::uniform6(prop::option::weighted(0.4, 0..3_usize));
    let flags = (prop::option::of(Just(1)), prop::bool::weighted(0.2), prop::bool::weighted(0.3));
    let roster = (spellings, flags).prop_map(|(spellings, (update_by, add, new_keys))| {
        Action::Roster { spellings, update_by, add, new_keys }
    });
    prop_oneof![3 => roster, 1 => (0..PEOPLE.len()).prop_map(Action::Exam)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(150) })]

    #[test]
    fn no_sequence_of_rosters_loses_a_mark_or_gives_one_to_another(actions in prop::collection::vec(action(), 1..25)) {
        let mut hub = hub();
        // For each account that was made: its person, the last key that she was given, and her exams.
        let mut given: Vec<(usize, LoginKey, u32)> = Vec::new();
        for action in actions {
            match action {
                Action::Exam(person) => {
                    for (_, key, exams) in given.iter_mut().filter(|(own, ..)| *own == person) {
                        let account = hub.records.accounts().with_key(*key).unwrap();
                        hub.records.begin_exam(account, UNIX_EPOCH).unwrap();
                        *exams += 1;
                    }
                }
                Action::Roster { spellings, update_by, add, new_keys } => {
                    let people: Vec<_> = (0..).zip(spellings).filter_map(|(it, own)| Some((it, own?))).collect();
                    let row = |&(person, spelling): &(usize, usize)| {
                        let (names, number, class) = PEOPLE[person];
                        format!("\n{},{number},{class}", names[spelling])
                    };
                    let table = format!("Name,No,Class{}", people.iter().map(row).collect::<String>());
                    let roster = Roster { adds_namesakes: add, renews_keys: new_keys, ..roster(&table, update_by) };
                    let ids: Vec<_> = given.iter().map(|&(_, key, _)| hub.records.accounts().with_key(key)).collect();
                    for (outcome, (person, _)) in give(&mut hub, &roster).into_iter().flatten().zip(people) {
                        let Some(key) = outcome.key.as_deref().and_then(LoginKey::parse) else { continue };
                        match ids.iter().position(|&id| id == hub.records.accounts().with_key(key)) {
                            Some(known) => {
                                prop_assert_eq!(given[known].0, person, "her key went to another");
                                given[known].1 = key;
                            }
                            None => given.push((person, key, 0)),
                        }
                    }
                }
            }
            let accounts = hub.records.accounts();
            prop_assert_eq!(accounts.iter().count(), given.len());
            for &(person, key, exams) in &given {
                let account = &accounts[accounts.with_key(key).unwrap()];
                let marks = account.marks.as_ref().unwrap();
                let cells = &marks.roster_row.as_ref().unwrap().cells;
                let (names, number, class) = PEOPLE[person];
                prop_assert_eq!((marks.sittings, &*cells[1].1, &*cells[2].1), (exams, number, class));
                prop_assert!(names.contains(&&*cells[0].1));
                prop_assert_eq!(accounts.named(&account.name), accounts.with_key(key));
            }
        }
    }
}
