//! What a player can choose for themselves.

use std::fmt;

use clap::ValueEnum;

use super::phrases::listed;
use crate::computer::Level;

/// One player's choices.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub level: Level,
    pub first: First,
    pub style: Style,
    pub color: Switch,
    pub chat: Switch,
}

/// Who starts a game against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum First {
    Me,
    Computer,
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Style {
    Grid,
    Keyed,
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

/// Names one field of [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Level,
    First,
    Style,
    Color,
    Chat,
}

/// The answer to a setting's command: its value, and the choices if none was made.
#[derive(Clone, Debug)]
pub struct Report {
    setting: Setting,
    value: String,
    choices: Option<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::Rules,
            first: First::Me,
            style: Style::Grid,
            color: Switch::Off,
            chat: Switch::On,
        }
    }
}

impl Settings {
    /// Sets `setting` to the value called `word`, if there is one.
    pub fn change(&mut self, setting: Setting, word: &str) -> Report {
        match setting {
            Setting::Level => assign(setting, &mut self.level, word),
            Setting::First => assign(setting, &mut self.first, word),
            Setting::Style => assign(setting, &mut self.style, word),
            Setting::Color => assign(setting, &mut self.color, word),
            Setting::Chat => assign(setting, &mut self.chat, word),
        }
    }
}

/// Commands and flags take the same words because both come from [`ValueEnum`].
fn assign<T: ValueEnum>(setting: Setting, field: &mut T, word: &str) -> Report {
    let name = |value: &T| Some(value.to_possible_value()?.get_name().to_owned());
    let choices = if let Ok(value) = T::from_str(word, true) {
        *field = value;
        None
    } else {
        Some(T::value_variants().iter().filter_map(name).collect())
    };
    Report { setting, value: name(field).unwrap_or_default(), choices }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = match self.setting {
            Setting::Level => "Level",
            Setting::First => "First move",
            Setting::Style => "Style",
            Setting::Color => "Color",
            Setting::Chat => "Chat",
        };
        write!(f, "{title}: {}.", self.value)?;
        match &self.choices {
            Some(choices) => write!(f, " Choices: {}.", listed(choices, ", ")),
            None => Ok(()),
        }
    }
}
