#include "table.h"

#include <stdio.h>

void fit_column(table_column *column, const char *text)
{
    int width = text_width(text);
    column->width = width > column->width ? width : column->width;
}

int column_width(const table_column *column)
{
    int title = text_width(column->title);
    return title > column->width ? title : column->width;
}

void print_titles(const table *form)
{
    const char *titles[MAX_COLUMNS + 1] = {0};
    for (int k = 0; k < MAX_COLUMNS; k++)
        titles[k] = form->columns[k].title;
    print_row(form, titles);
}

void print_row(const table *form, const char *const *cells)
{
    clear_progress();
    int blanks = form->indent;
    for (const table_column *column = form->columns; *cells; column++, cells++) {
        int spare = column_width(column) - text_width(*cells);
        spare = spare > 0 ? spare : 0;
        blanks += column->align == ALIGN_RIGHT ? spare : 0;
        if (**cells) {
            printf("%*s", blanks, "");
            print_printable(*cells);
            blanks = 0;
        }
        blanks += COLUMN_GAP + (column->align == ALIGN_LEFT ? spare : 0);
    }
    putchar('\n');
}
