//! The formats that have a line for each row.

use std::io::{self, Write};

use serde::Serializer;

use super::{Cell, Error, Row, RowSource};
use crate::util::spreadsheet;

pub fn write_csv(source: &mut dyn RowSource, output: &mut impl Write) -> Result<(), Error> {
    let heading = source.headings().into_iter().map(Cell::Text).collect();
    output.write_all(&csv_lines(&[heading])?)?;
    while let Some(rows) = source.read()? {
        output.write_all(&csv_lines(&rows)?)?;
    }
    Ok(())
}

pub fn write_json(source: &mut dyn RowSource, output: &mut impl Write) -> Result<(), Error> {
    let headings = source.headings();
    while let Some(rows) = source.read()? {
        output.write_all(&json_lines(&headings, &rows)?)?;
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
                Cell::Time(time) => lines.write_field(time)?,
                Cell::Text(text) => lines.write_field(spreadsheet::as_text(text).as_bytes())?,
            }
        }
        lines.write_record(None::<&str>)?;
    }
    lines.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn json_lines(headings: &[String], rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for row in rows {
        serde_json::Serializer::new(&mut lines).collect_map(headings.iter().zip(row))?;
        lines.push(b'\n');
    }
    Ok(lines)
}
