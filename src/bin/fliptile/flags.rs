//! The library's options as the command line spells them.

use fliptile::Setting;

/// The flag for an option, with its value ready to be pasted into a shell.
pub fn spelling(setting: Setting, value: Option<&str>) -> String {
    let flag = match setting {
        Setting::ReadBatch => "--batch".into(),
        Setting::SolveShard => "--shard I/N".into(),
        Setting::Format => "--to".into(),
        _ => format!("--{setting}").replace('_', "-"),
    };
    match value {
        None => flag,
        Some(value) if value.split("..").flat_map(str::chars).all(char::is_alphanumeric) => {
            format!("{flag} {value}")
        }
        Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
    }
}
