//! The solver of the page: a shell on `dlx-query` that runs in a web worker.
//!
//! It keeps nothing between two requests, so the page can end the worker at any time. Requests and
//! messages are JSON, whose types `web/src/protocol.ts` repeats.

mod progress;
mod reply;
mod request;
mod sequence;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use reply::Reply;
use request::Request;

/// What the page hears. Each request ends with a `Reply` or a `Panic`, unless memory runs out.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Message {
    Progress { share: Option<f64>, description: String },
    Improved(reply::Figure),
    Reply(Reply),
    Panic { description: String },
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

impl Message {
    fn post(&self) {
        post_message(&serde_json::to_string(self).expect("a message is plain data"));
    }
}

/// Answers a request about a text, and posts the messages to the page.
#[wasm_bindgen]
pub fn answer(request: &str, text: &str) {
    std::panic::set_hook(Box::new(|panic| {
        Message::Panic { description: panic.to_string() }.post();
    }));
    let request: Request = serde_json::from_str(request).expect("the page wrote the request");
    let mut reply = Reply::default();
    if let Err(error) = request.answer(text, &mut reply) {
        reply.fail(&error, text);
    }
    Message::Reply(reply).post();
}
