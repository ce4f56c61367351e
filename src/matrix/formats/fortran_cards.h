/* Lines of numbers that a Fortran format such as (1P,4D20.12) describes. */
#ifndef FERRY_MATRIX_FORMATS_FORTRAN_CARDS_H
#define FERRY_MATRIX_FORMATS_FORTRAN_CARDS_H

#include "matrix/matrix.h"
#include "matrix/text/text.h"

/* What reading needs of a format. */
typedef struct {
    bool is_integer;
    int indent, width; /* the width is 0 if the numbers cannot touch */
    int scale;         /* a number without an exponent was written 10^scale times too large */
} ferry_fortran_format;

/* Moves past the format at the cursor, if there is one. The next may follow without a blank. */
bool ferry_take_fortran_format(ferry_lines *lines, ferry_fortran_format *format);

/* Moves to the text's next line, and replaces the doubles in `numbers` with those that it holds.
 * At the end of the text there are none. */
ferry_status ferry_read_card(ferry_text *text, const ferry_fortran_format *format,
                             ferry_list *numbers);

#endif
