//! News that a browser shows whatever else is open, for as long as it is true.

use serde::Serialize;

use super::{Choice, View};
use crate::protocol::Search;

#[derive(Hash, Serialize)]
pub struct Banner {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Choice>,
    /// Tells an announcement from an earlier one with the same words, which may have been put away.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
}

impl View {
    pub fn banners(&self) -> Vec<Banner> {
        let announcement = self.announcement.as_ref().map(|(words, number)| Banner {
            text: format!("Operator: {words}"),
            choice: None,
            number: Some(*number),
        });
        let search = self.situation.search.map(|search| {
            let (text, choice) = match search {
                Search::NobodyYet => (
                    "Still looking for a stranger.",
                    (!self.is_playing()).then(|| Choice::sending("Stop looking", "leave")),
                ),
                Search::SomeoneIsLooking => (
                    "Another player is looking for a game.",
                    Some(Choice::sending("Play them", "join")),
                ),
            };
            Banner { text: text.into(), choice, number: None }
        });
        announcement.into_iter().chain(search).collect()
    }
}
