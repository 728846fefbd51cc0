//! The user's folder: their scripts, themes, languages, players and records.

use std::path::PathBuf;

use crate::error::{Code, Result, cannot};

#[derive(Clone, Debug, Default)]
pub struct Home(Option<PathBuf>);

impl Home {
    /// `CELLPLAY_HOME`, or else the platform's place for an application's data.
    pub fn find() -> Self {
        let chosen = std::env::var_os("CELLPLAY_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self(chosen.or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("cellplay"))))
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self(Some(folder.to_owned()))
    }

    /// A folder in it, which is made if it is not there.
    pub fn make(&self, name: &str) -> Result<PathBuf> {
        let folder = self.join(name)?;
        let made = std::fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
        made.map_err(cannot("make", &folder))
    }

    /// Fails only on a system that has no folder for this user.
    pub fn join(&self, name: &str) -> Result<PathBuf> {
        let missing = || Code::Io.because("this user has no home folder; set CELLPLAY_HOME");
        Ok(self.0.as_ref().ok_or_else(missing)?.join(name))
    }
}
