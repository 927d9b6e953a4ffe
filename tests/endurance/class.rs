//! A class that sits the exam on every server, and whose marks must count every sitting.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;

use serde_json::Value;

use super::audit::export;
use crate::support::{self, PATIENCE};

const STUDENTS: usize = 25;

pub struct Class {
    keys: Vec<String>,
    sittings: u64,
}

impl Class {
    pub fn register(data: &Path) -> Self {
        let names = (0..STUDENTS).map(|number| format!("student{number}"));
        let mut admin = support::tictactoe();
        let output = admin.args(["admin", "--data"]).arg(data).arg("register").args(names).output();
        let list = String::from_utf8(output.unwrap().stdout).unwrap();
        let keys: Vec<_> =
            list.lines().skip(1).map(|row| row.split_once(',').unwrap().1.into()).collect();
        assert_eq!(keys.len(), STUDENTS);
        Self { keys, sittings: 0 }
    }

    /// Each student's bot takes the lowest free square.
    pub fn sit_exams(&mut self, server: SocketAddr) {
        for key in &self.keys {
            let mut stream = TcpStream::connect(server).unwrap();
            stream.set_nodelay(true).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            stream.write_all(format!("format json\nlogin {key}\nexam\n").as_bytes()).unwrap();
            let lines = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
            let objects = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
            for object in objects.take_while(|object| object["type"] != "exam") {
                if object["type"] == "turn" {
                    let square = object["board"].as_str().unwrap().find('.').unwrap() + 1;
                    stream.write_all(format!("move {square}\n").as_bytes()).unwrap();
                }
            }
        }
        self.sittings += 1;
    }

    pub fn check_marks(&self, data: &Path) {
        let marks: Vec<Value> = export(data, "marks");
        assert_eq!(marks.len(), STUDENTS);
        for row in &marks {
            assert!(row["exams"] == self.sittings && row["unfinished"] == 0, "{row}");
        }
        println!("  {:30}{}", "exams in the marks", self.sittings * marks.len() as u64);
    }
}
