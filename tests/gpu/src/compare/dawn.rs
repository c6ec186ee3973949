//! Dawn, in a Node process that runs `dawn.mjs`: a line of JSON in, a line of JSON out.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use wgsl_layout_examples::Result;
use wgsl_layout_gpu_tests::probe::{DATA_BINDING, WORDS_BINDING};
use wgsl_layout_gpu_tests::specimen::{Reading, Specimen};
use wgsl_layout_gpu_tests::words::{self, SENTINEL};

pub struct Dawn {
    pub adapter: String,
    pub has_f16: bool,
    node: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Dawn {
    pub fn start() -> Result<Self> {
        let mut node = Command::new("node")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("dawn.mjs"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start `node`: {error}"))?;
        let output = BufReader::new(node.stdout.take().unwrap()).lines();
        let mut dawn = Self { adapter: String::new(), has_f16: false, node, output };
        let greeting = dawn.receive()?;
        dawn.adapter = serde_json::from_value(greeting["adapter"].clone())?;
        dawn.has_f16 = greeting["hasF16"] == true;
        Ok(dawn)
    }

    pub fn read(&mut self, specimen: &Specimen) -> Result<Reading> {
        let dispatch = specimen.dispatch();
        let data = words::from_bytes(dispatch.data);
        let bindings = [Some(DATA_BINDING), dispatch.copy_binding].into_iter().flatten();
        let inputs: Vec<_> = bindings.map(|binding| json!({ "binding": binding, "words": data })).collect();
        let job = json!({
            "code": dispatch.source,
            "output": { "binding": WORDS_BINDING, "words": vec![SENTINEL; specimen.expected.len()] },
            "inputs": inputs,
        });
        self.node.stdin.as_ref().unwrap().write_all(format!("{job}\n").as_bytes())?;
        let mut reply = self.receive()?;
        Ok(match reply["error"].as_str() {
            Some(error) => Err(error.into()),
            None => Ok(serde_json::from_value(reply["words"].take())?),
        })
    }

    /// Dawn prints its warnings to stdout too. Those are passed on.
    fn receive(&mut self) -> Result<Value> {
        for line in &mut self.output {
            let line = line?;
            match serde_json::from_str(&line) {
                Ok(reply @ Value::Object(_)) => return Ok(reply),
                _ => eprintln!("{line}"),
            }
        }
        Err("dawn.mjs ended early".into())
    }
}

impl Drop for Dawn {
    /// Waiting closes the script's stdin, which ends it.
    fn drop(&mut self) {
        let _ = self.node.wait();
    }
}
