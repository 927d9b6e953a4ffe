//! The last row, which lists the keys that work just now.

use super::controls::Action;
use super::focus::Focus;
use crate::protocol::Ability;
use crate::ui::view::{Choice, Dialog, Picture, View};

/// A key and what it does. A click on the hint does the same.
pub struct KeyHint {
    pub key: &'static str,
    pub effect: &'static str,
    pub action: Option<Action>,
}

/// The most useful first, because a narrow window shows only so many.
pub fn hints(view: &View, focus: &Focus, is_typing: bool, is_wide: bool) -> Vec<KeyHint> {
    let hint = |key, effect, action| KeyHint { key, effect, action };
    let long_or_short = |long, short| if is_wide { long } else { short };
    if focus.is_selecting {
        return vec![hint(
            long_or_short("Drag to select, and copy. Esc", "Select. Esc"),
            "go on",
            None,
        )];
    } else if view.offer(focus.dialog).question.is_some() {
        return vec![hint("A word and Enter", "go on", None), hint("Esc", "back", None)];
    } else if is_typing {
        return vec![hint("Enter", "send", None), hint("Esc", "erase", None)];
    }

    let mut hints = Vec::new();
    if view.is_playing() && focus.dialog == Dialog::Now {
        hints.push(hint(long_or_short("1-9, click, or arrows and Enter", "1-9"), "play", None));
    } else {
        if let (Some(rematch), Picture::Game(_)) = (view.rematch(), view.picture(focus.dialog)) {
            hints.push(hint("r Enter", "play again", Some(Action::Pick(rematch))));
        }
        // Up and Down may be scrolling the standings.
        let arrows = match view.picture(focus.dialog) {
            Picture::Standings(_) => long_or_short("Click, or Right and Enter", "Right, Enter"),
            _ => long_or_short("Click, or arrows and Enter", "Arrows, Enter"),
        };
        hints.push(hint(arrows, "pick", None));
    }
    if view.can(Ability::Chat) {
        hints.push(hint("Tab", "chat", Some(Action::StartChat)));
    }
    hints.push(hint("?", "help", Some(Action::Pick(Choice::help()))));
    hints
}
