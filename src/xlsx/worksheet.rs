//! One laid-out sheet, as a worksheet.

use rust_xlsxwriter::{
    DataValidation, Format, FormatAlign, FormatBorder, FormatUnderline, IgnoreError, Url, Worksheet, XlsxError,
};

use crate::game::Address;
use crate::sheet::{self, Align, Sheet, TINTED_COLUMNS, Weight, as_number, legal_name};

pub fn draw(out: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    let formats: Vec<Format> = sheet.formats.iter().map(format).collect();
    let (rows, cols) = (sheet.heights.len() as u32, sheet.widths.len() as u16);
    out.set_zoom(sheet.zoom).set_screen_gridlines(sheet.gridlines).set_landscape().set_print_fit_to_pages(1, 1);
    if sheet.formats[0].fill.is_some() {
        out.set_column_range_format(0, cols + TINTED_COLUMNS as u16, &formats[0])?;
    }
    for (&pixels, row) in sheet.heights.iter().zip(0..) {
        out.set_row_height_pixels(row, pixels)?;
    }
    for (&pixels, col) in sheet.widths.iter().zip(0..) {
        out.set_column_width_pixels(col, pixels)?;
    }
    for area in &sheet.merges {
        let ((top, left), (bottom, right)) = (place(area.first), place(area.last));
        out.merge_range(top, left, bottom, right, "", &formats[sheet.cell(area.first).map_or(0, |cell| cell.format)])?;
    }
    for (at, cell) in sheet.cells() {
        let ((row, col), format) = (place(at), &formats[cell.format]);
        match as_number(&cell.text) {
            Some(number) => out.write_number_with_format(row, col, number, format),
            None if cell.text.is_empty() => out.write_blank(row, col, format),
            None => out.write_string_with_format(row, col, &cell.text, format),
        }?;
    }
    for (at, cell, target) in sheet.links.iter().filter_map(|(at, target)| Some((at, sheet.cell(*at)?, target))) {
        let ((row, col), format) = (place(*at), formats[cell.format].clone().set_underline(FormatUnderline::Single));
        out.write_url_with_format(row, col, link_to(target).set_text(&cell.text), &format)?;
    }
    for (at, guide) in &sheet.guides {
        let (row, col) = place(*at);
        out.write_string(row, col, guide.to_string())?;
    }
    if !sheet.guides.is_empty() {
        let (row, col) = place(sheet.corner());
        out.set_row_hidden(row)?.set_column_hidden(col)?.set_print_area(0, 0, rows - 1, cols - 1)?;
    }
    out.ignore_error_range(0, 0, rows, cols, IgnoreError::NumberStoredAsText)?;
    let (row, col) = place(sheet.focus);
    out.set_selection(row, col, row, col)?;
    // A list too long for Excel is left out. The words can still be typed.
    let settings = sheet.controls.iter().filter(|it| !it.choices.is_empty()).map(|it| (it.area.first, it.list()));
    for (at, choices) in sheet.command.map(|at| (at, sheet.choices.clone())).into_iter().chain(settings) {
        if let (Ok(list), (row, col)) = (DataValidation::new().allow_list_strings(&choices), place(at)) {
            out.add_data_validation(row, col, row, col, &list.show_error_message(false))?;
        }
    }
    Ok(())
}

fn place(at: Address) -> (u32, u16) {
    (at.row as u32, at.col as u16)
}

pub fn link_to(sheet_name: &str) -> Url {
    Url::new(format!("internal:'{}'!A1", legal_name(sheet_name)))
}

fn format(look: &sheet::Format) -> Format {
    let mut format = Format::new().set_font_name(&look.font).set_font_size(look.size).set_font_color(look.color.0);
    if let Some(fill) = look.fill {
        format = format.set_background_color(fill.0);
    }
    if look.bold {
        format = format.set_bold();
    }
    format = match look.align {
        Align::Center => format.set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter),
        Align::Left => format.set_align(FormatAlign::Left).set_align(FormatAlign::VerticalCenter),
        Align::Paragraph => format.set_align(FormatAlign::Left).set_align(FormatAlign::VerticalCenter).set_text_wrap(),
        Align::TopParagraph => format.set_align(FormatAlign::Left).set_align(FormatAlign::Top).set_text_wrap(),
    };
    type Edge = (fn(Format, FormatBorder) -> Format, fn(Format, u32) -> Format);
    let edges: [Edge; 4] = [
        (Format::set_border_top, Format::set_border_top_color),
        (Format::set_border_right, Format::set_border_right_color),
        (Format::set_border_bottom, Format::set_border_bottom_color),
        (Format::set_border_left, Format::set_border_left_color),
    ];
    for ((set_line, set_color), border) in edges.into_iter().zip(look.borders) {
        if let Some(border) = border {
            let line = match border.weight {
                Weight::Thin => FormatBorder::Thin,
                Weight::Medium => FormatBorder::Medium,
                Weight::Thick => FormatBorder::Thick,
            };
            format = set_color(set_line(format, line), border.color.0);
        }
    }
    format
}
