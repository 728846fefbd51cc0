//! A table with a chart above it, as a worksheet.

use rust_xlsxwriter::{
    Chart as Plot, ChartAxisLabelPosition, ChartEmptyCells, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartFormat,
    ChartLine, ChartMarker, ChartMarkerType, ChartRange, ChartSolidFill, ChartType, Format, FormatAlign, FormatBorder,
    FormatUnderline, Worksheet, XlsxError,
};

use super::package::Package;
use super::worksheet::link_to;
use super::xml::{Element, rewrite};
use crate::game::{Chart, Figure, Summary};
use crate::sheet::legal_name;
use crate::text::printable;

const BLUE: u32 = 0x1F5FBF;
const RED: u32 = 0xD02020;
const CHART_HEIGHT: u32 = 250;

pub fn draw(out: &mut Worksheet, summary: &Summary) -> Result<(), XlsxError> {
    let name = legal_name(&summary.sheet_name);
    let plain = Format::new().set_font_name("Arial").set_font_size(10).set_align(FormatAlign::VerticalCenter);
    out.set_name(&name)?.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0);
    out.write_string_with_format(0, 0, cut(&summary.title), &plain.clone().set_bold().set_font_size(16))?;
    out.set_row_height_pixels(0, 34)?;
    for (remark, row) in summary.remarks.iter().zip(1..) {
        out.write_string_with_format(row, 0, cut(remark), &plain)?;
    }
    let chart_row = summary.remarks.len() as u32 + 1;
    let header_row = chart_row + 1;
    out.set_selection(header_row, 0, header_row, 0)?;
    out.set_row_height_pixels(chart_row, CHART_HEIGHT + 20)?.set_row_height_pixels(header_row, 52)?;

    let aligned = |col: u16, format: Format| {
        let is_prose = summary.columns.get(usize::from(col)).is_some_and(|column| column.1 > 200);
        format.set_align(if is_prose { FormatAlign::Left } else { FormatAlign::Center })
    };
    let heading =
        plain.clone().set_bold().set_text_wrap().set_background_color(0xE8EDF5).set_border_bottom(FormatBorder::Thin);
    for ((text, pixels), col) in summary.columns.iter().zip(0..) {
        if *pixels == 0 { out.set_column_hidden(col) } else { out.set_column_width_pixels(col, *pixels) }?;
        out.write_string_with_format(header_row, col, cut(text), &aligned(col, heading.clone()))?;
    }
    let last_shown = summary.columns.iter().rposition(|column| column.1 > 0);
    for ((figures, stands_out), row) in summary.rows.iter().zip(header_row + 1..) {
        for (figure, col) in figures.iter().zip(0..) {
            let format =
                aligned(col, if *stands_out { plain.clone().set_background_color(0xFDE3E3) } else { plain.clone() });
            match figure {
                // LibreOffice prints the ### of a hidden number into an empty cell on its left.
                Figure::Text(text) if text.is_empty() && Some(usize::from(col)) == last_shown => {
                    out.write_string_with_format(row, col, " ", &format)
                }
                Figure::Blank => out.write_blank(row, col, &format),
                Figure::Text(text) => out.write_string_with_format(row, col, cut(text), &format),
                Figure::Number(number) => out.write_number_with_format(row, col, Figure::rounded(*number), &format),
                Figure::Share(share) => out.write_number_with_format(row, col, *share, &format.set_num_format("0.0%")),
                Figure::Link(text, sheet) => {
                    let link = link_to(sheet).set_text(cut(text));
                    out.write_url_with_format(
                        row,
                        col,
                        link,
                        &format.set_font_color(BLUE).set_underline(FormatUnderline::Single),
                    )
                }
            }?;
        }
    }
    if !summary.rows.is_empty() {
        let column =
            |col| ChartRange::new_from_range(&name, header_row + 1, col, header_row + summary.rows.len() as u32, col);
        out.insert_chart_with_offset(chart_row, 0, &plot(summary, column), 0, 10)?;
    }
    Ok(())
}

/// rust_xlsxwriter puts the `marker` of a scatter chart's series before its `spPr`, and the schema wants it after.
pub fn order_chart(package: &mut Package) -> crate::error::Result<()> {
    const CHART: &str = "xl/charts/chart1.xml";
    let reorder = |series: &mut Element| {
        let children = series.children_mut();
        let marker = children.windows(2).position(|pair| (pair[0].name(), pair[1].name()) == ("marker", "spPr"));
        marker.map(|marker| children.swap(marker, marker + 1)).is_some()
    };
    if package.has(CHART) {
        rewrite(&package.text(CHART)?, &["ser"], reorder)?.inspect(|xml| package.put(CHART, xml));
    }
    Ok(())
}

fn cut(text: &str) -> String {
    printable(text).chars().take(1000).collect()
}

/// The first and the last number of a column.
fn span(summary: &Summary, col: u16) -> (f64, f64) {
    let number = |row: Option<&(Vec<Figure>, bool)>| match row.and_then(|row| row.0.get(usize::from(col))) {
        Some(Figure::Number(number)) => *number,
        _ => 0.0,
    };
    (number(summary.rows.first()), number(summary.rows.last()))
}

/// A round, whole number that leaves room between the labels of an axis.
fn label_step(span: f64) -> f64 {
    const MOST_LABELS: f64 = 15.0;
    let mut steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.find(|step| span / step <= MOST_LABELS).unwrap_or(span)
}

fn plot(summary: &Summary, column: impl Fn(u16) -> ChartRange) -> Plot {
    let fill =
        |color: u32| ChartFormat::new().set_solid_fill(ChartSolidFill::new().set_color(color)).set_no_border().clone();
    let (mut plot, values) = match summary.chart {
        Chart::Bars { values, errors } => {
            let mut plot = Plot::new(ChartType::Column);
            let spread = ChartErrorBarsType::Custom(column(errors), column(errors));
            let series = plot.add_series().set_categories(&column(0)).set_values(&column(values));
            series.set_format(&mut fill(0x6C9BE0)).set_y_error_bars(ChartErrorBars::new().set_type(spread));
            plot.y_axis().set_min(0).set_max(1).set_num_format("0%");
            (plot, values)
        }
        // LibreOffice labels every point of a line chart, however close they stand. A scatter chart has a true axis.
        Chart::Course { along, values, dots } => {
            let mut plot = Plot::new(ChartType::ScatterStraightWithMarkers);
            let line = plot.add_series().set_categories(&column(along)).set_values(&column(values));
            line.set_format(ChartLine::new().set_color(BLUE).set_width(2));
            line.set_marker(
                ChartMarker::new().set_type(ChartMarkerType::Circle).set_size(3).set_format(&mut fill(BLUE)),
            );
            let marks = plot.add_series().set_categories(&column(along)).set_values(&column(dots));
            marks.set_format(ChartFormat::new().set_no_line().set_solid_fill(ChartSolidFill::new().set_color(RED)));
            marks.set_marker(
                ChartMarker::new().set_type(ChartMarkerType::Circle).set_size(8).set_format(&mut fill(RED)),
            );
            plot.show_empty_cells_as(ChartEmptyCells::Connected).show_hidden_data();
            let (first, last) = span(summary, along);
            let step = label_step(last - first);
            plot.x_axis().set_min((first / step).floor() * step).set_max(last.floor() + 1.0).set_major_unit(step);
            plot.x_axis().set_label_position(ChartAxisLabelPosition::Low).set_major_gridlines(false);
            (plot, values)
        }
    };
    plot.y_axis().set_major_gridlines_line(ChartLine::new().set_color(0xDDDDDD));
    // A name that starts with = would be taken for a reference.
    let title = cut(summary.columns[usize::from(values)].0.trim_start_matches('='));
    plot.title().set_name(&title.replace('!', "")).set_font(ChartFont::new().set_size(11));
    plot.legend().set_hidden();
    plot.set_width(summary.columns.iter().map(|column| column.1).sum::<u32>().min(1000)).set_height(CHART_HEIGHT);
    plot
}
