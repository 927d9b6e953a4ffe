//! A server with a web port, and tungstenite's client to reach it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Error, HandshakeError, Message, WebSocket};

use super::{PATIENCE, Server};

/// What a server has announced of its web port.
#[derive(Clone)]
pub struct WebPort {
    pub address: SocketAddr,
    pub url: String,
}

/// With all the parts of its view so far, as one flat object.
pub struct WebClient(pub WebSocket<TcpStream>, Value);

impl WebPort {
    /// Starts a server, and leaves its log unread.
    pub fn open(flags: &str) -> (Server, Self) {
        Self::of(Server::command(flags).args(["--web", "127.0.0.1:0"]))
    }

    pub fn of(command: &mut std::process::Command) -> (Server, Self) {
        let mut server = Server::spawn(command);
        let port = Self::announced_by(&mut server);
        (server, port)
    }

    pub fn announced_by(server: &mut Server) -> Self {
        let address = loop {
            if let Some(address) = server.next_stdout_line().strip_prefix("Web on ") {
                break address.parse().unwrap();
            }
        };
        let url = server.next_stdout_line().strip_prefix("To play in a browser: ").unwrap().into();
        Self { address, url }
    }

    pub fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The whole answer to `request`.
    pub fn fetch(&self, request: &str) -> String {
        let (mut stream, mut answer) = (self.dial(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// A WebSocket that has read nothing yet, or else the status that refused it.
    pub fn upgrade(&self, headers: &[(&'static str, &str)]) -> Result<WebClient, u16> {
        self.upgrade_at("/ws", headers)
    }

    pub fn upgrade_at(
        &self,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<WebClient, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for &(name, value) in headers {
            if name == "host" {
                request.headers_mut().remove(name);
            }
            request.headers_mut().append(name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.dial()) {
            Ok((socket, _)) => Ok(WebClient(socket, Value::Null)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// A WebSocket at the menu.
    pub fn connect(&self) -> WebClient {
        let mut client = self.upgrade(&[]).unwrap();
        client.until("menu");
        client
    }
}

impl WebClient {
    pub fn send(&mut self, line: &str) {
        self.0.send(Message::text(line)).unwrap();
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        let object: Value = match self.0.read().unwrap() {
            Message::Text(text) => serde_json::from_str(&text).unwrap(),
            Message::Ping(_) => return self.next(),
            other => panic!("{other:?}"),
        };
        if object["type"] != "view" {
            return object;
        }
        for (key, part) in object.as_object().unwrap() {
            self.1[key] = part.clone();
        }
        for (page, offer) in object["offers"].as_object().into_iter().flatten() {
            self.1[page] = offer[0].clone();
        }
        let mut view = self.1.clone();
        for (key, field) in self.1["frame"].as_object().unwrap() {
            view[key] = field.clone();
        }
        for (key, field) in self.1["position"].as_object().into_iter().flatten() {
            view["game"][key] = field.clone();
        }
        view
    }

    /// Reads up to an object of this type, or an `info` with this text.
    #[track_caller]
    pub fn until(&mut self, wanted: &str) -> Value {
        loop {
            let object = self.next();
            if object["type"] == wanted || object["text"] == wanted {
                return object;
            }
            assert_ne!(object["type"], "error", "{object}");
        }
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str, wanted: &str) -> Value {
        self.send(line);
        self.until(wanted)
    }

    /// Reads up to the closing frame.
    pub fn close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }
}
