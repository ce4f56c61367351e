/* Cross-section tables, laid out as a CPU code would have them. The same types describe the host's
 * tables and the device's. */
#ifndef TABLES_H
#define TABLES_H

enum { SCATTERING, CAPTURE, FISSION, REACTION_COUNT };

typedef struct {
    int point_count;
    double *energies;       /* rising from 0 to 1 */
    double *cross_sections; /* REACTION_COUNT for each energy */
} nuclide;

typedef struct {
    int part_count;
    int *nuclides; /* indices into the tables' nuclides */
    double *densities;
} material;

typedef struct {
    int nuclide_count, material_count;
    nuclide *nuclides;
    material *materials;
} tables;

/* Makes up tables of uneven sizes in host memory. */
tables invent_tables(void);
void free_tables(tables host);

#endif
