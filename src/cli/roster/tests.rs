use super::*;

fn read(bytes: &[u8], name_from: Option<&str>) -> Result<Roster, TableError> {
    let flags = RosterFlags { name_from: name_from.map(Into::into), ..RosterFlags::default() };
    super::read(bytes, &flags).map(|(roster, _)| roster)
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let plain = "Name,No,Note\n\"Ng, Zoë\",007,\"a;\nb\"\nAda,=1,\n";
    let utf16: Vec<_> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain,
        &plain.replace('\n', "\r\n"),
        &plain.replace('\n', "\r"),
        "\u{feff}Name;No;Note;;\nNg, Zoë;007;\"a;\nb\";;\n;;;;\nAda;=1;;;",
        "sep=|\r\nName|No|Note\nNg, Zoë|007|\"a;\nb\"\nAda|=1|",
        "\u{feff}\"sep=;\"\nName;No;Password;Note\nNg, Zoë;007;a;\"a;\nb\"\nAda;=1;b;",
        &format!("Name,No,Note{0}\n\"Ng, Zoë\",007,\"a;\nb\"\nAda,=1{0}", ",".repeat(16_000)),
        "\n\tName \tNo\tNote\n\n\tNg, Zoë\t 007\u{a0}\t\"a;\nb\"\n\tAda\t=1\t\n\n",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let Roster { headings, rows, .. } = read(bytes, None).unwrap();
        assert_eq!(headings, ["roster_name", "No", "Note"]);
        let cells: Vec<_> = rows.into_iter().map(|row| row.cells).collect();
        assert_eq!(cells, [["Ng, Zoë", "007", "a;\nb"], ["Ada", "=1", ""]]);
    }
}

#[test]
fn names_come_from_the_flag_or_a_login_or_what_is_surely_the_student_s_own() {
    for (text, flag, words) in [
        ("First name,Class,SURNAME\nAda,9B,King", None, "Ada King"),
        ("Name, Login \nAda,ak1", None, "ak1"),
        (
            "Parent name,Class name,given_name,Guardian last name,familyName\nMo,9B,Ada,Ng,King",
            None,
            "Ada King",
        ),
        ("School name,Student,Full name\nElm,Ada King,Ada A. King", None, "Ada King"),
        ("username,Forename,Name\nada@example.org,Ada,Ada King", None, "Ada"),
        ("username,login\nak1,ak\n1234,bl", None, "ak"),
        ("Student,Student name,role\n1234,Ada King,student", None, "Ada King"),
        ("Student,Forename,Surname\n\"King, Ada\",Ada,King", None, "Ada King"),
        ("Name\nAda(SEN) King[EAL", None, "Ada King"),
        ("role,Name\nparent,Mo King\nstudent,Ada King", None, "Ada King"),
        ("ROLE,Name\nTeacher,Mo King\nStudent,Ada King", None, "Ada King"),
        ("login,username\na,b", None, "b"),
        ("First name,Class,Surname\nAda,9B,King", Some("surname , CLASS"), "King 9B"),
        ("Last, first;Class\nKing, Ada;9B", Some("last, first"), "King, Ada"),
    ] {
        let roster = read(text.as_bytes(), flag).unwrap();
        assert_eq!(roster.words(&roster.rows[0]), words);
    }
    let fault = read(b"Name,No\nAda,1", Some("Nom")).unwrap_err();
    assert_eq!(fault.to_string(), r#"no column is headed "Nom"; the headings are "Name", "No""#);
}

#[test]
fn what_is_no_table_is_refused_with_its_line_and_its_cause() {
    let rows = |count| format!("Name\n{}", "a\n".repeat(count));
    let columns = |count| {
        (0..count)
            .map(|n| format!("name{},", "s".repeat(n % 16) + &"t".repeat(n / 16)))
            .collect::<Vec<_>>()
            .concat()
    };
    let wide = |count| format!("{}\n{}", columns(count), "a,".repeat(count));
    let long = |bytes| format!("Name\n{}", "a".repeat(bytes));
    for text in [rows(1_000), wide(256), long(200)] {
        read(text.as_bytes(), None).unwrap();
    }
    for (bytes, start) in [
        (&b"PK\x03\x04..."[..], "this is a workbook"),
        (b"", "the table needs a heading"),
        (b"Name\n\n", "the table needs a heading"),
        (b"Name\nAda\nJos\xe9", "line 3: this is not UTF-8"),
        (b"N\0a\0", "line 1: this is not UTF-8"),
        (b"Name\n\x1b[2J", "line 2: there is a control"),
        (b"Class 9B;\n\nSurname;No\nAda;1", "line 3: column 2 has no heading in line 1. If"),
        (b"Name,No\r\n\r\nKing, Ada,1", "line 3: column 3 has no heading"),
        (b"Name,No\nAda,1\n\n\nTotal 1", "line 5: the row has 1 cell, but the heading has 2"),
        (b"No,Name\n1,\"Ada\n2,Bob\n", "line 2: a quote is never closed"),
        (b"Name\nAda\n\xef\xbb\xbfName\nBob", "line 3: this is a second heading"),
        (b"Names of 9E\nName\nAl Bo", "line 2: this is a second heading"),
        (b"Name,No,no\na,b,c", "line 1: two columns are headed"),
        (b"Ada,1\nBob,2", "no heading says which column has the students' own names"),
        (
            b"Student name,First name,Last name\nPia Roth,Helga,Roth",
            "\"Student name\" and \"First name\"",
        ),
        (b"name,key,Surname\nKing,k7qm-2xpd-9wfa-3hbt,King", "this is a file of keys"),
        (b"name,exams,unfinished\nKing,1,0", "this is a file of keys or of marks"),
        (
            format!("role,Name\n{}", "aide,a\nstudent,b\n".repeat(600)).as_bytes(),
            "line 1008: a roster has at most",
        ),
        (b"Parent name,Name\nMo,ada@example.org", "no heading says"),
        (b"Name\nAda\nbo@example.org\nCy", "line 3: \"Name\" has an e-mail address"),
        (b"Class name,9B\nForename,Surname\nAda,King", "line 2: this is a second heading"),
        (b"Name:,9B\nForename,Surname\nAda,King", "line 2: this is a second heading"),
        (b"Name,Class\nAda,9B\nBo,\"\n\nCy,9B\nDi,\"\nEd,9B", "line 3: a quote here runs on"),
        (b"sep=;\nName;No\n\"Ada;1\nBo\";2", "line 3: a quote here runs on"),
        (b"Name\n\"Ada\nBo\"\nCy", "line 2: a quote here runs on"),
        (
            format!("Name{}\nAda", ",".repeat(1_000_000)).as_bytes(),
            "line 1: this line is far too long",
        ),
        (rows(1_001).as_bytes(), "line 1002: a roster has at most 1000 rows"),
        (wide(257).as_bytes(), "line 1: a roster has at most 256 columns"),
        (long(201).as_bytes(), "line 2: a cell has at most 200 bytes"),
    ] {
        let message = read(bytes, None).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn canvas_s_rows_that_are_no_students_are_skipped_and_that_is_said() {
    let text = "ID,Student\n,    Points\u{a0}Possible\n7,\"King, Ada\"\n8,\"Student, Test\"";
    let (roster, notes) = super::read(text.as_bytes(), &RosterFlags::default()).unwrap();
    assert_eq!(roster.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [3]);
    assert_eq!(
        notes,
        [
            r#"Line 2: "Points Possible" is no student, so it is skipped."#,
            r#"Line 4: "Student, Test" is no student, so it is skipped."#,
            r#"Names are made from "Student"."#
        ]
    );
}
