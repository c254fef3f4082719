//! What `join` talks to in place of a server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use serde_json::Value;

use super::server::Caller;

pub struct Request {
    pub method: String,
    pub path: String,
    authorization: Option<String>,
    body: Vec<u8>,
}

impl Request {
    pub fn read(stream: impl Read) -> Option<Request> {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
        let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        let mut words = head.first()?.split(' ').map(str::to_owned);
        Some(Request { method: words.next()?, path: words.next()?, authorization: header("authorization: "), body })
    }

    pub fn forward(&self, url: &str) -> (u16, Value) {
        let caller = Caller { url: url.to_owned(), authorization: self.authorization.clone() };
        let answer = caller.send(&self.method, &self.path, &self.body);
        (answer.status, answer.body)
    }
}

pub fn reply(status: u16, body: impl std::fmt::Display) -> String {
    format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.to_string().len())
}

/// A stand-in for a server, which sends whatever `answer` gives and hangs up. Returns its URL.
pub fn stand_in(mut answer: impl FnMut(Request) -> String + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = Request::read(&stream).map(|request| stream.write_all(answer(request).as_bytes()));
        }
    });
    url
}
