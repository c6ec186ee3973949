//! The words for faults between buffers, between checks, or in `vertex_attributes!`.

use crate::layout::Layout;
use crate::table::Table;
use crate::text::Text;
use crate::vertex::serving::Unserved;
use crate::vertex::{Attribute, Inputs, UnionFault};

pub(crate) const fn write_union(fault: &UnionFault, out: &mut Text) {
    match *fault {
        UnionFault::FedTwice { location, by: [first, second], input } => {
            let (first, second) = (first.name_or("a buffer"), second.name_or("a buffer"));
            say!(out, "`", first, "` and `", second, "` both feed location ", location);
            if let Some(input) = input {
                say!(out, ", ", input, input.place());
            }
            note!(
                out,
                "Each location must come from one buffer. Give the check of each type the `locations` of its own inputs, and leave the others out of its table."
            );
        }
        UnionFault::Unfed(input) => {
            say!(out, "no buffer feeds ", input, " at location ", input.location(), input.place());
            note!(
                out,
                "Add the type that holds it to the list. If one of these does, write `#[wgsl(name = \"",
                input.name,
                "\")]` on that field, and take the input into that type's `locations`."
            );
        }
    }
}

pub(super) const fn write_unnumbered(table: Table, out: &mut Text) {
    let root = table.root();
    say!(out, "the inputs of `", root.name, "` have no `@location`, which an attribute table needs", root.place());
    note!(
        out,
        "Number them in the shader. If an engine does that for you, let it make the table too: the fields are checked by name."
    );
}

pub(crate) const fn write_unserved(layout: &Layout, fault: &Unserved, out: &mut Text) {
    match *fault {
        Unserved::NoCheck => {
            say!(out, "`", layout, "` has no vertex check to take attributes from");
            note!(out, "Name the entry point on it, as in `#[wgsl(file = \"..\", vertex = \"vs_main\")]`.");
        }
        Unserved::Unnumbered(table) => write_unnumbered(table, out),
        Unserved::Differs { first, second, needed, given } => {
            let inputs = Inputs::of(second);
            let input = inputs.member(inputs.at(needed.location).expect("the entry is needed for an input"));
            let (first, second) = (first.root().name, second.root().name);
            say!(
                out,
                "the table of `",
                layout,
                "` is for `",
                first,
                "`, and does not serve ",
                input,
                " of `",
                second,
                "`",
                input.place()
            );
            note!(
                out,
                "That input needs `",
                needed.format,
                "` from offset ",
                needed.offset,
                " at location ",
                needed.location,
                "."
            );
            match given {
                Some(given) => {
                    note!(out, "The table has `", given.format, "` from offset ", given.offset, " there.");
                    note!(out, "Give each field the same location in both shaders.");
                }
                None => {
                    note!(
                        out,
                        "The table has no entry there. It is that of the first check, so put first the one that reads all fields."
                    );
                }
            }
            note!(
                out,
                "If the two need different tables, write the second by hand, and name it in its check with `attributes`."
            );
        }
    }
}

pub(crate) const fn write_lacking_format(Attribute { location, format, .. }: Attribute, out: &mut Text) {
    say!(out, "location ", location, " needs the format `", format, "`, which this version of wgpu lacks");
}
