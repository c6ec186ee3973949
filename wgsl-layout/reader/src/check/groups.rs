//! Bind group checks on tables that are at hand, as they are at run time.

use wgsl_layout_core::binding::entry::BindGroupLayoutEntry;
use wgsl_layout_core::binding::{self, Table};
use wgsl_layout_core::report::binding as report;
use wgsl_layout_core::text::Text;

use super::native::place_in;
use crate::{Error, ErrorKind, GroupQuery, Module};

#[derive(Clone, Debug)]
pub struct GroupTable {
    pub query: GroupQuery,
    /// The Rust expression that the entries came from.
    pub written: String,
    pub entries: Vec<BindGroupLayoutEntry>,
    pub arrays_apart: bool,
}

/// What messages call the table that was written so.
pub fn table_name(written: &str) -> String {
    const LONGEST: usize = 40;
    if written.len() <= LONGEST && !written.contains('\n') { format!("`{written}`") } else { "the table".into() }
}

impl Module {
    pub fn check_groups(&self, mut given: Vec<GroupTable>) -> Result<(), Error> {
        let queries: Vec<_> = given.iter().map(|table| table.query.clone()).collect();
        let needs = self.groups(&queries).map_err(|(_, error)| error)?;
        let names: Vec<_> = given.iter().map(|table| table_name(&table.written)).collect();
        let tables = given.iter_mut().zip(&names);
        let tables: Vec<_> = tables.map(|(it, name)| Table::new(name, &mut it.entries, it.arrays_apart)).collect();
        for (own, needs) in needs.iter().enumerate() {
            let group = &needs.group();
            if let Err(fault) = binding::compare(group, &tables, own) {
                let bytes = &mut vec![0; report::CAPACITY];
                let out = &mut Text::new(bytes);
                report::explain(fault, group, &tables, own, out);
                let mut error = Error::new(out.since(0)).of_kind(ErrorKind::Mismatch);
                error.place = place_in(out);
                return Err(error);
            }
        }
        Ok(())
    }
}
