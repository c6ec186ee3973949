//! The macros as functions of tokens, which is how a long-lived macro process calls them.

use std::fs;

use proc_macro2::{TokenStream, TokenTree};

use crate::{assert, derive};

struct Rng(u64);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

fn rounds() -> usize {
    std::env::var("WGSL_LAYOUT_FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap())
}

fn derive(item: &str) -> String {
    derive::expand(item.parse().unwrap()).to_string()
}

#[test]
fn a_long_lived_process_never_serves_a_stale_shader() {
    let path = std::env::temp_dir().join(format!("wgsl-layout-stale-{}.wgsl", std::process::id()));
    let item = format!("#[wgsl(file = {path:?})] #[repr(C)] struct Fade {{ size: f32 }}");
    for round in 0..40 {
        // The length stays the same, and so does the modification time.
        let (scalar, size) = [("f32", 4), ("f64", 8)][round % 2];
        fs::write(&path, format!("struct Fade {{ size: {scalar} }}")).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        if round % 5 == 0 {
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        for _ in 0..2 {
            assert!(derive(&item).contains(&format!("size_of :: < Fade > () == {size}")), "round {round}");
        }
    }
    fs::remove_file(&path).unwrap();
    assert!(derive(&item).contains("there is no file"));
}

#[test]
fn types_are_spelt_as_they_were_written() {
    for ty in [
        "[[f32; 4]; N * 2]",
        "::glam::Vec3",
        "Pair<'a, [u8; 4], N>",
        "&'static mut [u8]",
        "(f32, u32)",
        "<T as Lanes>::Array",
    ] {
        let output = derive(&format!(
            "#[wgsl(describe_only)] #[repr(C)] struct S {{ pub(crate) a: {ty}, b: fn() -> u8, c: u8 }}"
        ));
        assert!(output.contains(&format!("\\tpub(crate) \\t{ty}\\n\\t\\tfn() -> u8\\n")), "{output}");
    }
}

const SOURCE: &str = r#"source = "const N = 1; struct S { @location(0) a: f32, b: array<f32> } @group(0) @binding(0) var<storage> s: S;
    @compute @workgroup_size(1) fn main() {} @vertex fn vs(@location(0) a: f32) {}""#;

const OPTIONS: &str = r#"struct = "S"|var = "s"|vertex = "vs"|defs(A, B = -1, C = "x")|size = 4|ignore = ["a"]|fields(a(name = "a", as = f32))|tail = [f32; 1]|
    locations = 0..=2|attributes = Self::T|wgpu = a::b|crate = ::c|space = "uniform"|target = "webgl2"|describe_only|file = ["", "$", "$/", "${", "/"]|
    name = ["a", "b"]|as = Pair<A, B>|location = 0|format = "uint32"|skip|flatten|const(N) = 1|binding(s) = (0, 0)|workgroup_size(main) = [1]|
    struct(S, size = 8) = S|var(s) = S|vertex(vs, attributes = T) = (A, B)|max_vertex_attributes = 99"#;

const PIECES: &str =
    r#",|=|<|>|::|..|-|()|[]|{}|(,)|[,]|(=)|[;]|""|"\t"|b"x"|'a|1.5|0|99999999999999999999999|r#type|é|#|!"#;

/// Valid options with random tokens put in and taken out.
#[test]
fn no_attribute_makes_a_macro_panic() {
    let (options, pieces): (Vec<_>, Vec<_>) = (OPTIONS.split('|').collect(), PIECES.split('|').collect());
    let mut rng = Rng(1);
    let mut below = |bound| rng.below(bound);
    let mut random_list = || {
        let text = (0..below(4)).map(|_| options[below(options.len())]).collect::<Vec<_>>().join(", ");
        let text = text
            .parse::<TokenStream>()
            .unwrap()
            .to_string()
            .replace('(', " ( ")
            .replace(')', " ) ")
            .replace('[', " [ ")
            .replace(']', " ] ");
        let mut words: Vec<_> = text.split_whitespace().collect();
        for _ in 0..below(3) {
            match below(words.len() + 1) {
                at if at < words.len() && below(2) == 0 => drop(words.remove(at)),
                at => words.insert(at, pieces[below(pieces.len())]),
            }
        }
        words.join(" ")
    };

    let (mut expanded, mut refused) = (0, 0);
    for _ in 0..rounds() {
        let item =
            format!("#[wgsl({SOURCE}, {})] #[repr(C)] struct S {{ #[wgsl({})] a: f32 }}", random_list(), random_list());
        let inputs =
            [(item, derive::expand as fn(_) -> TokenStream), (format!("{SOURCE}, {}", random_list()), assert::expand)];
        for (input, expand) in inputs {
            let Ok(tokens) = input.parse() else { continue };
            let output = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| expand(tokens).to_string()))
                .unwrap_or_else(|_| panic!("{input}"));
            assert!(!output.is_empty(), "nothing was checked and nothing was said: {input}");
            *if output.contains("compile_error") { &mut refused } else { &mut expanded } += 1;
        }
    }
    assert!(expanded > 50 && refused > 50, "{expanded} {refused}");
}

/// The first code block in a language.
fn block<'p>(page: &'p str, language: &str) -> &'p str {
    page.split("```").find_map(|block| block.strip_prefix(language)).unwrap()
}

/// The tokens of some code, without commas or paths to the library, and with `..` for hashes and tables.
fn essence(code: TokenStream) -> String {
    let words = code.into_iter().map(|token| match token {
        TokenTree::Group(group) => format!("{:?}[{}]", group.delimiter(), essence(group.stream())),
        token => match token.to_string() {
            data if data.starts_with("b\"") || data.ends_with("u64") || data.ends_with("u128") => "..".into(),
            comma if comma == "," => String::new(),
            word => word,
        },
    });
    words.collect::<String>().replace("::wgsl_layout::__private::", "")
}

#[test]
fn the_readmes_struct_expands_as_the_architecture_page_shows() {
    let read = |path: &str| fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (readme, page) = (read("README.md"), read("docs/architecture.md"));
    let source = format!("source = {:?}", block(&readme, "wgsl"));
    let expansion = derive(&block(&readme, "rust").replace("file = \"shaders/config.wgsl\"", &source));
    assert_eq!(essence(expansion.parse().unwrap()), essence(block(&page, "rust").parse().unwrap()));
}
