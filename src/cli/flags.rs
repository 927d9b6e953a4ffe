//! Every flag and its default. The doc comments are the text of `--help`.

use std::net::SocketAddr;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};

use super::logging::LogFormat;
use super::values::{Networks, address, duration, networks};
use crate::computer::Level;
use crate::hub::{Options, Timing};
use crate::net::{Config, Limits};
use crate::protocol::{First, Mode, Settings, Style, Switch};

/// Tic-tac-toe in this terminal, or as a server that people reach with nc or telnet.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub program: Option<Program>,
    #[command(flatten)]
    pub player: PlayerFlags,
}

#[derive(Debug, Subcommand)]
pub enum Program {
    /// Let people play over TCP
    Serve(Box<ServeFlags>),
    /// Play one game in which the computer is X
    Classic(ClassicFlags),
}

// What a player starts with.
#[derive(Debug, Args)]
#[command(next_help_heading = "Player settings")]
pub struct PlayerFlags {
    /// How well the computer plays
    #[arg(long, ignore_case = true, value_enum, default_value_t = Settings::default().level)]
    level: Level,
    /// Who starts against the computer
    #[arg(long, ignore_case = true, value_enum, default_value_t = Settings::default().first)]
    first: First,
    /// How the board is drawn
    #[arg(long, ignore_case = true, value_enum, default_value_t = Settings::default().style)]
    style: Style,
    #[command(flatten)]
    common: CommonFlags,
}

// The settings that the classic game has too.
#[derive(Debug, Args)]
struct CommonFlags {
    /// Color the marks [default: on for a local terminal, else off]
    #[arg(long, ignore_case = true)]
    color: Option<Switch>,
    /// Make the computer's choices repeatable [default: unseeded]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct ClassicFlags {
    /// How well the computer plays
    #[arg(long, ignore_case = true, value_enum, default_value_t = Level::Patterns)]
    level: Level,
    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Debug, Args)]
pub struct ServeFlags {
    /// Where players connect [default: port 3333 on all interfaces]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    pub listen: Option<SocketAddr>,
    /// Where to serve Prometheus metrics [default: off]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    pub metrics: Option<SocketAddr>,
    /// The form of the log on stderr
    #[arg(long, ignore_case = true, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    #[command(flatten)]
    pub config: ConfigFlags,
}

// The flags of `serve` that make a `Config`.
#[derive(Debug, Args)]
pub struct ConfigFlags {
    /// Give every connection the terminal program, and pair nobody [default: off]
    #[arg(long, value_parser = BoolishValueParser::new())]
    hot_seat: bool,

    /// How long a lone player waits for a person; 0 brings the computer at once
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "20s")]
    wait: Duration,
    /// How long a stranger has for a move; 0 for no clock
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "2m")]
    turn_time: Duration,
    /// How long a seat is held for a player who was cut off; 0 holds none
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "1m")]
    resume_time: Duration,
    /// How long a player may type nothing; 0 for no limit
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30m")]
    idle_time: Duration,
    /// How long running games get at shutdown; 0 ends them at once
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    drain_time: Duration,

    /// Lines a second from one client, after a burst of 200; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 20)]
    line_rate: u32,
    /// Connections in all; 0 for as many as the open-file limit allows
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_connections: usize,
    /// Connections from one IPv4 address or IPv6 /64; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 64)]
    max_per_address: usize,
    /// Networks that skip --line-rate and --max-per-address, or none
    #[arg(long, value_name = "NETWORKS", value_parser = networks, default_value = "127.0.0.0/8,::1")]
    exempt: Vec<Networks>,

    #[command(flatten)]
    player: PlayerFlags,
}

impl PlayerFlags {
    pub fn options(&self, default_color: Switch) -> Options {
        let settings = Settings {
            level: self.level,
            first: self.first,
            style: self.style,
            color: self.common.color.unwrap_or(default_color),
            ..Settings::default()
        };
        Options::terminal(settings, self.common.seed)
    }
}

impl ClassicFlags {
    pub fn options(&self, default_color: Switch) -> Options {
        let settings = Settings {
            level: self.level,
            color: self.common.color.unwrap_or(default_color),
            ..Settings::default()
        };
        Options::classic(settings, self.common.seed)
    }
}

impl ConfigFlags {
    pub fn into_config(self) -> Config {
        let options = Options {
            mode: if self.hot_seat { Mode::Terminal } else { Mode::Server },
            timing: Timing {
                wait: self.wait,
                turn_time: self.turn_time,
                resume_time: self.resume_time,
                idle_time: self.idle_time,
                drain_time: self.drain_time,
            },
            ..self.player.options(Switch::Off)
        };
        let limits = Limits {
            lines_per_second: self.line_rate,
            max_connections: self.max_connections,
            max_per_address: self.max_per_address,
            exempt: self.exempt.concat(),
        };
        Config { options, limits }
    }
}
