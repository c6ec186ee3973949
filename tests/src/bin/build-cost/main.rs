//! What wgsl-layout adds to a build, beside its peers. `docs/build-cost.md` has the method.
//!
//! Usage: `cargo run -p wgsl-layout-tests --bin build-cost [-- edit|shader|clean|scale ..]`

mod edit;
mod peers;
mod scale;
mod timing;

fn main() {
    let parts: [(&str, fn()); 4] =
        [("edit", edit::run), ("shader", peers::shader_edit), ("clean", peers::clean_build), ("scale", scale::run)];
    let chosen: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = chosen.iter().find(|name| parts.iter().all(|(part, _)| part != name)) {
        eprintln!("there is no part `{unknown}`; the parts are edit, shader, clean and scale");
        std::process::exit(2);
    }
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run();
        }
    }
}
