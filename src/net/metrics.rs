//! Serves the server's figures to Prometheus.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use strum::VariantArray;
use tokio::net::{TcpListener, TcpStream};

use super::Server;
use super::http_tasks::HttpTasks;
use super::listener::accept;
use super::throttle::Throttle;
use crate::hub::{Disconnect, GameKind, Gauges, OutcomeLabel, Stats};

const MAX_SCRAPES: usize = 8;
const SCRAPE_TIME: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Counters = Family<Vec<(&'static str, String)>, Counter>;

#[derive(Clone, Copy)]
struct StoreTrouble {
    errors: u64,
    dropped_games: u64,
}

/// Answers `GET /metrics` until it is dropped, which closes the port and its connections.
pub async fn serve(server: Arc<Server>, listener: TcpListener) {
    let (mut scrapes, errors) = (HttpTasks::new(MAX_SCRAPES, SCRAPE_TIME, None), Throttle::new());
    loop {
        let (stream, _) = accept(|| listener.accept(), &errors).await;
        scrapes.start(None, answer(Arc::clone(&server), stream)).await;
    }
}

async fn answer(server: Arc<Server>, stream: TcpStream) -> hyper::Result<()> {
    let service = service_fn(|request| std::future::ready(respond(&server, &request)));
    let mut http = http1::Builder::new();
    http.keep_alive(false).half_close(true);
    http.serve_connection(TokioIo::new(stream), service).await
}

fn respond(server: &Server, request: &Request<Incoming>) -> hyper::http::Result<Response<String>> {
    let response = Response::builder();
    if request.uri().path() != "/metrics" {
        return response.status(StatusCode::NOT_FOUND).body("Try /metrics.\n".into());
    }
    let (gauges, stats) = server.hub.with(|hub, _| (hub.gauges(), hub.stats().clone()));
    let trouble = StoreTrouble {
        errors: server.store_errors.load(Ordering::Relaxed),
        dropped_games: server.hub.with(|hub, _| hub.dropped_games()),
    };
    match render(gauges, &stats, trouble) {
        Ok(text) => response.header(CONTENT_TYPE, OPEN_METRICS).body(text),
        Err(error) => response.status(StatusCode::INTERNAL_SERVER_ERROR).body(error.to_string()),
    }
}

/// The hub counts in plain integers, so a move pays nothing for being observable.
fn render(gauges: Gauges, stats: &Stats, trouble: StoreTrouble) -> Result<String, fmt::Error> {
    let mut registry = Registry::with_prefix("tictactoe");
    for (name, help, value) in [
        ("connections", "Connected players", gauges.connections),
        ("held_seats", "Seats held for players who were cut off", gauges.held_seats),
        ("waiting", "Players waiting for a stranger or a friend", gauges.waiting),
        ("rooms", "Pairs of people in a game or between games", gauges.rooms),
    ] {
        registry.register(name, help, ConstGauge::new(value as u64));
    }
    registry.register("moves", "Marks placed, the computer's too", ConstCounter::new(stats.moves));

    let games = Counters::default();
    for &kind in GameKind::VARIANTS {
        for &outcome in OutcomeLabel::VARIANTS {
            let labels = vec![("kind", kind.to_string()), ("outcome", outcome.to_string())];
            games.get_or_create(&labels).inc_by(stats.games(kind, outcome));
        }
    }
    registry.register("games", "Games that have ended", games);

    let disconnects = Counters::default();
    for &reason in Disconnect::VARIANTS {
        let labels = vec![("reason", reason.to_string())];
        disconnects.get_or_create(&labels).inc_by(stats.disconnects(reason));
    }
    registry.register("disconnects", "Connections that have ended", disconnects);

    for (name, help, value) in [
        ("store_errors", "Attempts to save that failed", trouble.errors),
        ("store_dropped_games", "Finished games that will never be saved", trouble.dropped_games),
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }

    let mut text = String::new();
    text::encode(&mut text, &registry)?;
    Ok(text)
}
