/* A matrix's pattern in a few lines of ASCII. */
#ifndef CLI_COMMANDS_MATRIX_PICTURE_H
#define CLI_COMMANDS_MATRIX_PICTURE_H

#include <ferry/matrix.h>

/* A character is about twice as high as wide. */
enum { PICTURE_HEIGHT = 20, PICTURE_WIDTH = 2 * PICTURE_HEIGHT };

typedef struct {
    int height, width;
    char lines[PICTURE_HEIGHT][PICTURE_WIDTH + 1];
} picture;

/* A cell is blank only if it has no entry, and otherwise darker the nearer it is to the densest. */
picture draw_pattern(const ferry_matrix *matrix);

#endif
