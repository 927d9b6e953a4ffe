//! A real workbook, in which names are text, times are dates and numbers are numbers.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{Cell, Column, Error, RowSource, Table};

/// Below the heading.
pub const MAX_ROWS: u32 = (1 << 20) - 1;
/// In characters: for a name or a date, and for the rest.
const WIDE: u8 = 20;
const NARROW: u8 = 11;

/// Returns the bytes of the file. It is built in memory, because the library's other way is a
/// temporary file, and it panics if that cannot be written.
pub fn build(table: Table, source: &mut dyn RowSource) -> Result<Vec<u8>, Error> {
    // Finding this out row by row would take over a gigabyte.
    if source.least_rows()? > MAX_ROWS.into() {
        return Err(Error::TooManyRows);
    }
    let (heading, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    let date = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss");
    let columns = source.columns();
    let columns = || (0..=u16::MAX).zip(&columns);
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.set_name(table.to_string())?.set_freeze_panes(1, 0)?;
    // On paper, a name stays beside its figures.
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    for (column, Column { name, is_time }) in columns() {
        let has_words = matches!(&**name, "x" | "o" | "tournament" | "moves")
            || name.to_lowercase().ends_with("name");
        let is_wide = *is_time || has_words || name.len() >= NARROW.into();
        sheet.set_column_width(column, if is_wide { WIDE } else { NARROW })?;
        sheet.write_with_format(0, column, name, &heading)?;
    }

    let mut numbers = 1..=MAX_ROWS;
    while let Some(rows) = source.read()? {
        for cells in rows {
            let row = numbers.next().ok_or(Error::TooManyRows)?;
            for ((column, Column { is_time, .. }), cell) in columns().zip(cells) {
                match cell {
                    Cell::Empty => continue,
                    Cell::Number(number) => sheet.write(row, column, number)?,
                    Cell::Text(time) if *is_time => sheet.write_with_format(
                        row,
                        column,
                        &ExcelDateTime::parse_from_str(&time)?,
                        &date,
                    )?,
                    Cell::Text(words) => sheet.write_with_format(row, column, words, &text)?,
                };
            }
        }
    }
    Ok(workbook.save_to_buffer()?)
}
