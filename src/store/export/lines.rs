//! The formats that have a line for each row.

use std::io::{self, Write};

use serde::Serializer;

use super::Error;
use super::rows::{Batches, Cell, Row};
use crate::spreadsheet;

pub fn write_csv(mut batches: Batches, start: &str, output: &mut impl Write) -> Result<(), Error> {
    output.write_all(format!("{start}{}\n", batches.table.columns().join(",")).as_bytes())?;
    while let Some(rows) = batches.read()? {
        output.write_all(&csv_lines(&rows)?)?;
    }
    Ok(())
}

pub fn write_json(mut batches: Batches, output: &mut impl Write) -> Result<(), Error> {
    while let Some(rows) = batches.read()? {
        output.write_all(&json_lines(batches.table.columns(), &rows)?)?;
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

fn json_lines(columns: &[&str], rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for row in rows {
        serde_json::Serializer::new(&mut lines).collect_map(columns.iter().zip(row))?;
        lines.push(b'\n');
    }
    Ok(lines)
}
