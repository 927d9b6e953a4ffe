//! What a player can choose for themselves.

use strum::{Display, EnumMessage, EnumString, VariantArray};

use crate::game::computer::Level;

/// One player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub first: First,
    pub style: Style,
    pub color: Switch,
    pub chat: Switch,
    pub bell: Switch,
    /// `None` until someone asks for one or the other, so that a login leaves a terminal as it is.
    pub screen: Option<Switch>,
}

/// One of the [`Settings`] with its new value, or with `None` to ask about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Level(Option<Level>),
    First(Option<First>),
    Style(Option<Style>),
    Color(Option<Switch>),
    Chat(Option<Switch>),
    Bell(Option<Switch>),
    Screen(Option<Switch>),
}

/// Who starts a game against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum First {
    Me,
    Computer,
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Style {
    Grid,
    Keyed,
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Switch {
    On,
    Off,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::Rules,
            first: First::Me,
            style: Style::Grid,
            color: Switch::Off,
            chat: Switch::On,
            bell: Switch::Off,
            screen: None,
        }
    }
}

impl Settings {
    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Level(level) => self.level = level.unwrap_or(self.level),
            Setting::First(first) => self.first = first.unwrap_or(self.first),
            Setting::Style(style) => self.style = style.unwrap_or(self.style),
            Setting::Color(color) => self.color = color.unwrap_or(self.color),
            Setting::Chat(chat) => self.chat = chat.unwrap_or(self.chat),
            Setting::Bell(bell) => self.bell = bell.unwrap_or(self.bell),
            Setting::Screen(screen) => self.screen = screen.or(self.screen),
        }
    }
}
