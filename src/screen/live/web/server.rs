//! Two routes, the page and its socket, both behind the token.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::watch;

use super::super::Event;
use super::message;

pub type Frame = axum::extract::ws::Utf8Bytes;

const LONGEST_MESSAGE: usize = 4096;

pub struct Link {
    pub token: String,
    pub frames: watch::Receiver<Frame>,
    pub events: SyncSender<Event>,
}

pub fn start(listener: TcpListener, link: Link) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Without this, small frames wait for each other and a drag stutters.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let link = Arc::new(link);
    let routes = Router::new().route("/", get(page)).route("/socket", get(socket));
    let routes = routes.layer(middleware::from_fn_with_state(link.clone(), admit)).with_state(link);
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, routes).await }));
    Ok(())
}

async fn admit(State(link): State<Arc<Link>>, request: Request, next: Next) -> Response {
    if is_welcome(&request, &link) {
        return next.run(request).await;
    }
    (StatusCode::FORBIDDEN, "Open the whole address that algoslate printed.").into_response()
}

fn is_welcome(request: &Request, link: &Link) -> bool {
    let header =
        |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let token =
        request.uri().query().and_then(|query| query.strip_prefix("token=")).unwrap_or_default();
    // Compared in full, so that the time taken tells nothing.
    let has_token = token.len() == link.token.len()
        && token.bytes().zip(link.token.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0;
    let host = header(header::HOST).unwrap_or_default();
    // Any other name could be a foreign site's, pointed at this computer.
    let is_own_host = [host.into(), format!("{host}:80")]
        .iter()
        .any(|host| host.replace("localhost:", "127.0.0.1:").parse::<SocketAddr>().is_ok());
    let is_own_origin =
        header(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    has_token && is_own_host && is_own_origin
}

async fn page() -> impl IntoResponse {
    let nonce = format!("{:032x}", rand::random::<u128>());
    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'"
    );
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "no-referrer".into()),
        (header::CACHE_CONTROL, "no-store".into()),
    ];
    (
        headers,
        Html(format!(
            "{}<script type=\"module\" nonce=\"{nonce}\">\n{}</script>\n",
            include_str!("page.html"),
            include_str!("page.js")
        )),
    )
}

async fn socket(State(link): State<Arc<Link>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(|socket| converse(socket, link))
}

async fn converse(mut socket: WebSocket, link: Arc<Link>) {
    let mut frames = link.frames.clone();
    frames.mark_changed();
    let mut is_touching = false;
    loop {
        tokio::select! {
            Ok(()) = frames.changed() => {
                let frame = frames.borrow_and_update().clone();
                if socket.send(Message::Text(frame)).await.is_err() {
                    break;
                }
            }
            received = socket.recv() => {
                let Some(Ok(received)) = received else { break };
                let Some(event) = received.to_text().ok().and_then(message::parse) else { continue };
                if let Event::Touch { touches, .. } = &event {
                    is_touching = !touches.is_empty();
                }
                let _ = link.events.try_send(event);
            }
        }
    }
    if is_touching {
        let _ = link.events.try_send(Event::Touch { touches: Vec::new(), item: None });
    }
}
