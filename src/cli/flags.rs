//! The flags of the game and the server. The doc comments are the text of `--help`.

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};

use super::admin::AdminFlags;
use super::backup::BackupFlags;
use super::export::ExportFlags;
use super::logging::LogFormat;
use super::values::{Networks, PublicAddress, Time, address, address_or_port, choice, one_line};
use crate::config::{Config, Limits, Timing};
use crate::game::computer::Level;
use crate::protocol::{First, Program, Settings, SshAddress, Style, Switch, WebAddress};

/// Tic-tac-toe in this terminal, or as a server that people reach with nc, telnet, ssh or a browser.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub player: PlayerFlags,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Let people play over the network
    Serve(Box<ServeFlags>),
    /// Play one game in which the computer is X
    Classic(ClassicFlags),
    /// Write a table of a server's records to stdout
    Export(ExportFlags),
    /// Copy a server's records and host key to a new directory
    Backup(BackupFlags),
    /// See who is on a running server, and moderate it
    Admin(AdminFlags),
}

// What a player starts with.
#[derive(Debug, Args)]
#[command(next_help_heading = "Player settings")]
pub struct PlayerFlags {
    /// How well the computer plays
    #[arg(long, ignore_case = true, value_parser = choice::<Level>(), default_value_t = Settings::default().level)]
    level: Level,
    /// Who starts against the computer
    #[arg(long, ignore_case = true, value_parser = choice::<First>(), default_value_t = Settings::default().first)]
    first: First,
    /// How the board is drawn
    #[arg(long, ignore_case = true, value_parser = choice::<Style>(), default_value_t = Settings::default().style)]
    style: Style,
    /// Start with the full screen, at a terminal [default: off]
    #[arg(long, ignore_case = true, value_parser = choice::<Switch>())]
    screen: Option<Switch>,
    #[command(flatten)]
    common: CommonFlags,
}

// The settings that the classic game has too.
#[derive(Debug, Args)]
struct CommonFlags {
    /// Color the marks [default: on for a local terminal, else off]
    #[arg(long, ignore_case = true, value_parser = choice::<Switch>())]
    color: Option<Switch>,
    /// Make the computer's choices repeatable [default: unseeded]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct ClassicFlags {
    /// How well the computer plays
    #[arg(long, ignore_case = true, value_parser = choice::<Level>(), default_value_t = Level::Patterns)]
    level: Level,
    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Debug, Args)]
pub struct ServeFlags {
    /// Where players connect [default: port 3333 on all interfaces]
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = address_or_port)]
    pub listen: Option<SocketAddr>,
    /// Where players connect with ssh; needs --data, for the host key [default: off]
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = super::ssh::address, requires = "data")]
    pub ssh: Option<SocketAddr>,
    /// Where players connect with a browser, or a WebSocket [default: off]
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = super::web::address)]
    pub web: Option<SocketAddr>,
    /// Where to serve Prometheus metrics [default: off]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    pub metrics: Option<SocketAddr>,
    /// Where to keep players, records and running games [default: keep nothing]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Finished games to keep in --data; 0 keeps all
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    pub keep_games: u64,
    /// Networks whose connections begin with a PROXY header, or none
    #[arg(long, value_name = "NETWORKS", default_value = "none")]
    pub proxy_protocol: Vec<Networks>,
    /// Networks whose X-Forwarded-For header is believed on --web, or none
    #[arg(long, value_name = "NETWORKS", default_value = "none")]
    pub forwarded_for: Vec<Networks>,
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
    /// A message that everyone sees on arriving [default: none]
    #[arg(long, value_name = "WORDS", value_parser = one_line)]
    motd: Option<String>,
    /// Where a friend reaches --ssh from outside, for invitations [default: none]
    #[arg(long, value_name = "HOST[:PORT]")]
    public_ssh: Option<PublicAddress>,
    /// The page's URL as people outside reach it, for invitations [default: none]
    #[arg(long, value_name = "URL")]
    public_web: Option<WebAddress>,

    /// How long a lone player waits for a person; 0 brings the computer at once
    #[arg(long, value_name = "TIME", default_value_t = Time(Timing::default().wait))]
    wait: Time,
    /// How long a stranger has for a move; 0 for no clock
    #[arg(long, value_name = "TIME", default_value_t = Time(Timing::default().turn))]
    turn_time: Time,
    /// How long a seat is held for a player who was cut off; 0 holds none
    #[arg(long, value_name = "TIME", default_value_t = Time(Timing::default().resume))]
    resume_time: Time,
    /// How long a player may type nothing; 0 for no limit
    #[arg(long, value_name = "TIME", default_value_t = Time(Timing::default().idle))]
    idle_time: Time,
    /// How long running games get at shutdown; 0 ends them at once
    #[arg(long, value_name = "TIME", default_value_t = Time(Timing::default().drain))]
    drain_time: Time,

    /// Lines a second from one client, after a burst of 200; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = Limits::default().lines_per_second.map_or(0, NonZero::get))]
    line_rate: u32,
    /// New connections a second from one address, after a burst of 128; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = Limits::default().connects_per_second.map_or(0, NonZero::get))]
    connect_rate: u32,
    /// Connections in all; 0 for as many as the open-file limit allows
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_connections.map_or(0, NonZero::get))]
    max_connections: usize,
    /// Connections from one IPv4 address or IPv6 /64; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_per_address.map_or(0, NonZero::get))]
    max_per_address: usize,
    /// Registered players in all; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_registered.map_or(0, NonZero::get))]
    max_registered: usize,
    /// Networks that skip --line-rate and every limit that goes by address, or none
    #[arg(long, value_name = "NETWORKS", default_values_t = [Networks(Limits::default().exempt)])]
    exempt: Vec<Networks>,

    #[command(flatten)]
    player: PlayerFlags,
}

impl PlayerFlags {
    pub fn config(&self, default_color: Switch) -> Config {
        let Self { level, first, style, screen, .. } = *self;
        let settings = Settings { level, first, style, screen, ..Settings::default() };
        self.common.config(Program::Terminal, settings, default_color)
    }
}

impl ClassicFlags {
    pub fn config(&self, default_color: Switch) -> Config {
        let settings =
            Settings { level: self.level, first: First::Computer, ..Settings::default() };
        self.common.config(Program::Classic, settings, default_color)
    }
}

impl CommonFlags {
    fn config(&self, program: Program, settings: Settings, default_color: Switch) -> Config {
        let settings = Settings { color: self.color.unwrap_or(default_color), ..settings };
        Config {
            program,
            settings,
            seed: self.seed,
            timing: Timing::UNHURRIED,
            ..Config::default()
        }
    }
}

impl ConfigFlags {
    /// `ssh_port` is the one that the server listens on, if any.
    pub fn into_config(self, ssh_port: Option<u16>) -> Config {
        let public_ssh = self.public_ssh.map(|PublicAddress { host, port }| {
            Arc::new(SshAddress { host, port: port.or(ssh_port).unwrap_or(SshAddress::USUAL_PORT) })
        });
        Config {
            public_ssh,
            public_web: self.public_web,
            program: if self.hot_seat { Program::Terminal } else { Program::Server },
            motd: self.motd.filter(|words| !words.is_empty()),
            timing: Timing {
                wait: self.wait.0,
                turn: self.turn_time.0,
                resume: self.resume_time.0,
                idle: self.idle_time.0,
                drain: self.drain_time.0,
            },
            limits: Limits {
                lines_per_second: NonZero::new(self.line_rate),
                connects_per_second: NonZero::new(self.connect_rate),
                max_connections: NonZero::new(self.max_connections),
                max_per_address: NonZero::new(self.max_per_address),
                max_registered: NonZero::new(self.max_registered),
                exempt: self.exempt.into_iter().flat_map(|networks| networks.0).collect(),
            },
            ..self.player.config(Switch::Off)
        }
    }
}
