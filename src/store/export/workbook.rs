//! A real workbook, in which names are text, times are dates and numbers are numbers.

use std::collections::BTreeSet;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{Cell, Error, RowSource, Table};

/// Below the heading.
pub const MAX_ROWS: u32 = (1 << 20) - 1;
/// A wider cell is cut off, so that one long remark does not push the rest out of sight.
const MAX_COLUMN_PIXELS: u32 = 300;
/// In characters. The library cannot tell how wide a date will be.
const DATE_WIDTH: u8 = 20;

/// Returns the bytes of the file. It is built in memory, because the library's other way is a
/// temporary file, and it panics if that cannot be written.
pub fn build(table: Table, source: &mut dyn RowSource) -> Result<Vec<u8>, Error> {
    // Finding this out row by row would take over a gigabyte.
    if source.min_rows()? > MAX_ROWS.into() {
        return Err(Error::TooManyRows);
    }
    let (heading, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    let date = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.set_name(table.to_string())?.set_freeze_panes(1, 0)?;
    // On paper, a name stays beside its figures.
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    sheet.write_row_with_format(0, 0, source.headings(), &heading)?;

    let (mut numbers, mut date_columns) = (1..=MAX_ROWS, BTreeSet::new());
    while let Some(rows) = source.read()? {
        for cells in rows {
            let row = numbers.next().ok_or(Error::TooManyRows)?;
            for (column, cell) in (0..=u16::MAX).zip(cells) {
                match cell {
                    Cell::Empty => continue,
                    Cell::Number(number) => sheet.write(row, column, number)?,
                    Cell::Text(words) => sheet.write_with_format(row, column, words, &text)?,
                    Cell::Time(time) => {
                        date_columns.insert(column);
                        let time = ExcelDateTime::parse_from_str(&time)?;
                        sheet.write_with_format(row, column, &time, &date)?
                    }
                };
            }
        }
    }
    sheet.set_autofit_max_width(MAX_COLUMN_PIXELS).autofit();
    for column in date_columns {
        sheet.set_column_width(column, DATE_WIDTH)?;
    }
    Ok(workbook.save_to_buffer()?)
}
