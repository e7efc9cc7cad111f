//! Writes the page's WebAssembly module and its JavaScript glue into a folder. `wasm-bindgen-cli` would do
//! the same, but it takes minutes to compile, since it also holds a test runner and a web server.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &args[..] else { return Err("usage: fliptile-bindgen MODULE.wasm FOLDER".into()) };
    Bindgen::new()
        .input_path(module)
        .out_name("fliptile")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
