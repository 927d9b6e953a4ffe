//! A two-player tic-tac-toe server that people reach with `nc` or telnet.

mod computer;
mod game;
mod hub;
mod protocol;
