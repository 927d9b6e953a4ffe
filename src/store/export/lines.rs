//! The formats that have a line for each row.

use std::io::{self, Write};

use serde::Serializer;

use super::{Cell, Column, Error, Row, RowSource};
use crate::util::spreadsheet;

pub fn write_csv(source: &mut dyn RowSource, output: &mut impl Write) -> Result<(), Error> {
    let heading = source.columns().into_iter().map(|column| Cell::Text(column.name)).collect();
    output.write_all(&csv_lines(&[heading])?)?;
    while let Some(rows) = source.read()? {
        output.write_all(&csv_lines(&rows)?)?;
    }
    Ok(())
}

pub fn write_json(source: &mut dyn RowSource, output: &mut impl Write) -> Result<(), Error> {
    let columns = source.columns();
    while let Some(rows) = source.read()? {
        output.write_all(&json_lines(&columns, &rows)?)?;
    }
    Ok(())
}

fn csv_lines(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for cell in row {
            match cell {
                Cell::Empty => lines.write_field("")?,
                Cell::Number(number) => lines.write_field(number.to_string())?,
                Cell::Text(text) => lines.write_field(spreadsheet::as_text(text).as_bytes())?,
            }
        }
        lines.write_record(None::<&str>)?;
    }
    lines.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn json_lines(columns: &[Column], rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for row in rows {
        let names = columns.iter().map(|column| &column.name);
        serde_json::Serializer::new(&mut lines).collect_map(names.zip(row))?;
        lines.push(b'\n');
    }
    Ok(lines)
}
