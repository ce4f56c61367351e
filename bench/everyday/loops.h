/* Loops as a user first writes them. Each file that includes this defines LOOP and SUM, and so
 * compiles the same bodies through Ferry, as CUDA or as OpenMP. There is no include guard.
 *
 * LOOP(name, T, kind, (n on a GPU, n on a CPU, m), length, (bounds...), body...)
 *
 * A body has the indices i, j and k, the ints n and m, and arrays of `length` elements: a, b and c
 * to read, x and y to write, and `index`, whose ints are random and below n. That of a SUM adds to
 * `sum`. The kind is EVEN, UNEVEN, or LISTED where a CPU gains from knowing m. */

// clang-format off
/* Streams */

LOOP(triad, double, EVEN, (1 << 26, 1 << 24, 1), n, (0, n),
     x[i] = a[i] + 0.4 * b[i];)
LOOP(axpy, float, EVEN, (1 << 26, 1 << 25, 1), n, (0, n),
     x[i] += 0.01F * a[i];)
LOOP(scale, float, EVEN, (100000000, 30000000, 1), n, (0, n),
     x[i] = 3 * a[i];)
LOOP(blend_bytes, uint8_t, EVEN, (1 << 28, 1 << 27, 1), n, (0, n),
     x[i] = (uint8_t)((3 * a[i] + b[i]) >> 2);)
LOOP(two_outputs, double, EVEN, (30000000, 10000000, 1), n, (0, n),
     x[i] = a[i] * b[i] - c[i];
     y[i] = a[i] + b[i] * c[i];)
LOOP(short_stream, double, EVEN, (200000, 200000, 1), n, (0, n),
     x[i] = a[i] - 0.5 * b[i];)
LOOP(int_index, double, EVEN, (6000, 4000, 2), n * n, (m, n - m, m, n - m),
     const int at = (int)(j + i * n);
     x[at] = 0.5 * x[at] + a[at];)

LOOP(decay, float, EVEN, (7000, 5000, 1), n * n, (0, n, 0, n),
     x[i * n + j] = 0.9F * x[i * n + j] + 0.1F * a[j];)

/* Stencils and transpositions */

LOOP(jacobi_1d, double, EVEN, (1 << 26, 1 << 24, 1), n, (1, n - 1),
     x[i] = (a[i - 1] + a[i] + a[i + 1]) * (1.0 / 3);)
LOOP(five_points, double, EVEN, (8000, 4000, 1), n * n, (1, n - 1, 1, n - 1),
     x[i * n + j] = 0.2 * (a[i * n + j] + a[i * n + j - 1] + a[i * n + j + 1] +
                           a[(i - 1) * n + j] + a[(i + 1) * n + j]);)
LOOP(small_stencil, float, EVEN, (1500, 500, 1), n * n, (1, n - 1, 1, n - 1),
     x[i * n + j] = 0.25F * (a[i * n + j - 1] + a[i * n + j + 1] + a[(i - 1) * n + j] +
                             a[(i + 1) * n + j]);)
LOOP(conduction, double, EVEN, (2004, 2004, 2), n * n, (m, n - m, m, n - m),
     const int at = (int)(j + i * n);
     x[at] = (1 + b[at + 1] + b[at] + c[at + n] + c[at]) * a[at] - b[at + 1] * a[at + 1] -
             b[at] * a[at - 1] - c[at + n] * a[at + n] - c[at] * a[at - n];)
LOOP(nine_points, float, EVEN, (8192, 4096, 1), n * n, (1, n - 1, 1, n - 1),
     float total = 0;
     for (int down = -1; down <= 1; down++)
         for (int across = -1; across <= 1; across++)
             total += (down || across ? 0.1F : 0.2F) * a[(i + down) * n + j + across];
     x[i * n + j] = total;)
LOOP(sharpen_bytes, uint8_t, EVEN, (12000, 8000, 1), n * n, (1, n - 1, 1, n - 1),
     const int value = 5 * a[i * n + j] - a[i * n + j - 1] - a[i * n + j + 1] -
                       a[(i - 1) * n + j] - a[(i + 1) * n + j];
     x[i * n + j] = (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);)
LOOP(seven_points, double, EVEN, (400, 256, 1), n * n * n, (1, n - 1, 1, n - 1, 1, n - 1),
     const INDEX at = (i * n + j) * n + k;
     x[at] = 0.25 * a[at] + 0.125 * (a[at - 1] + a[at + 1] + a[at - n] + a[at + n] +
                                     a[at - n * n] + a[at + n * n]);)
LOOP(wave, float, EVEN, (408, 264, 1), n * n * n, (4, n - 4, 4, n - 4, 4, n - 4),
     const INDEX at = (i * n + j) * n + k;
     float curvature = -12.5F * a[at];
     for (int r = 1; r <= 4; r++)
         curvature += (a[at - r] + a[at + r] + a[at - r * n] + a[at + r * n] +
                       a[at - r * n * n] + a[at + r * n * n]) * (1.0F / (float)r);
     x[at] = 2 * a[at] - b[at] + 0.01F * c[at] * curvature;)
LOOP(box_3d, double, EVEN, (300, 200, 1), n * n * n, (1, n - 1, 1, n - 1, 1, n - 1),
     double total = 0;
     for (int p = -1; p <= 1; p++)
         for (int q = -1; q <= 1; q++)
             for (int r = -1; r <= 1; r++)
                 total += a[((i + p) * n + j + q) * n + k + r];
     x[(i * n + j) * n + k] = total * (1.0 / 27);)
LOOP(curl, float, EVEN, (384, 256, 1), n * n * n, (0, n - 1, 0, n - 1, 0, n - 1),
     const INDEX at = (i * n + j) * n + k;
     x[at] += 0.01F * (c[at + n] - c[at] - b[at + 1] + b[at]);
     y[at] += 0.01F * (a[at + 1] - a[at] - c[at + n * n] + c[at]);)
LOOP(transpose_in, float, EVEN, (8000, 4000, 1), n * n, (0, n, 0, n),
     x[i * n + j] = a[j * n + i];)
LOOP(transpose_out, float, EVEN, (8192, 4096, 1), n * n, (0, n, 0, n),
     x[j * n + i] = a[i * n + j];)
LOOP(transpose_f64, double, EVEN, (6000, 3000, 1), n * n, (0, n, 0, n),
     x[j * n + i] = a[i * n + j];)

/* Hydrodynamics and equations of state */

LOOP(hydro_1d, double, EVEN, (1 << 25, 1 << 24, 1), n + 11, (0, n),
     x[i] = 0.1 + a[i] * (0.3 * b[i + 10] + 0.6 * b[i + 11]);)
LOOP(hydro_2d, double, EVEN, (5000, 3000, 1), n * n, (1, n - 1, 1, n - 1),
     const INDEX at = i * n + j, below = at + n;
     x[at] = (a[below - 1] - a[at - 1]) * (b[at] + b[at - 1]) / (c[at - 1] + c[below - 1]);
     y[at] = (a[at - 1] - a[at]) * (b[at] + b[at - n]) / (c[at] + c[at - 1]);)
LOOP(state, double, EVEN, (1 << 25, 1 << 24, 1), n + 6, (0, n),
     x[i] = a[i] + 0.3 * (b[i] + 0.3 * c[i]) +
            0.2 * (a[i + 3] + 0.3 * (a[i + 2] + 0.3 * a[i + 1]) +
                   0.2 * (a[i + 6] + 0.7 * (a[i + 5] + 0.7 * a[i + 4])));)
LOOP(pressure, double, EVEN, (30000000, 8000000, 1), n, (0, n),
     double p = 0.4 * a[i] * b[i];
     if (c[i] > 1.4)
         p = 0;
     if (p < 0.2)
         p = 0.2;
     x[i] = p;
     y[i] = sqrt(1.4 * p / a[i]);)
LOOP(boltzmann_2d, float, EVEN, (3000, 1500, 1), 9 * n * n, (1, n - 1, 1, n - 1),
     float f[9], density = 0, u = 0, v = 0;
     UNROLL for (int q = 0; q < 9; q++) {
         f[q] = a[(q * n + i - (q / 3 - 1)) * n + j - (q % 3 - 1)];
         density += f[q];
         u += (float)(q % 3 - 1) * f[q];
         v += (float)(q / 3 - 1) * f[q];
     }
     u /= density, v /= density;
     UNROLL for (int q = 0; q < 9; q++) {
         const float along = 3 * ((float)(q % 3 - 1) * u + (float)(q / 3 - 1) * v);
         const float weight = q == 4 ? 4.0F / 9 : q % 2 ? 1.0F / 9 : 1.0F / 36;
         x[(q * n + i) * n + j] = 0.4F * f[q] + 0.6F * weight * density *
                                  (1 + along + 0.5F * along * along - 1.5F * (u * u + v * v));
     })
LOOP(boltzmann_3d, double, EVEN, (130, 82, 1), 27 * n * n * n, (1, n - 1, 1, n - 1, 1, n - 1),
     double f[27], density = 0, u = 0, v = 0, w = 0;
     UNROLL for (int q = 0; q < 27; q++) {
         const int cx = q % 3 - 1, cy = q / 3 % 3 - 1, cz = q / 9 - 1;
         f[q] = cx && cy && cz ? 0 : a[((q * n + i - cz) * n + j - cy) * n + k - cx];
         density += f[q], u += cx * f[q], v += cy * f[q], w += cz * f[q];
     }
     u /= density, v /= density, w /= density;
     UNROLL for (int q = 0; q < 27; q++) {
         const int cx = q % 3 - 1, cy = q / 3 % 3 - 1, cz = q / 9 - 1;
         const int distance = cx * cx + cy * cy + cz * cz;
         const double along = 3 * (cx * u + cy * v + cz * w);
         const double weight = distance == 0 ? 1.0 / 3 : distance == 1 ? 1.0 / 18 : 1.0 / 36;
         if (distance < 3)
             x[((q * n + i) * n + j) * n + k] = 0.4 * f[q] + 0.6 * weight * density *
                 (1 + along + 0.5 * along * along - 1.5 * (u * u + v * v + w * w));
     })

/* Short inner loops, and short last axes */

LOOP(filter, float, LISTED, (1 << 25, 1 << 23, 16), n + m, (0, n),
     float total = 0;
     for (int tap = 0; tap < m; tap++)
         total += b[tap] * a[i + tap];
     x[i] = total;)
LOOP(element_products, double, LISTED, (1000000, 200000, 5), n * m * m, (0, n, 0, m, 0, m),
     double total = 0;
     for (int l = 0; l < m; l++)
         total += a[(i * m + j) * m + l] * b[(i * m + l) * m + k];
     x[(i * m + j) * m + k] = total;)
LOOP(element_operator, double, LISTED, (2000000, 500000, 8), n * m, (0, n),
     for (int row = 0; row < m; row++) {
         double total = 0;
         for (int column = 0; column < m; column++)
             total += b[row * m + column] * a[column * n + i];
         x[row * n + i] = total;
     })
LOOP(move_particles, double, EVEN, (10000000, 3000000, 3), n * m, (0, n, 0, m),
     x[i * m + j] += 0.01 * a[i * m + j] / b[i];)

/* A sum inside each iteration */

LOOP(matrix_product, float, EVEN, (1536, 512, 1), n * n, (0, n, 0, n),
     float total = 0;
     for (int l = 0; l < n; l++)
         total += a[i * n + l] * b[l * n + j];
     x[i * n + j] = total;)
LOOP(moments, double, EVEN, (8000, 500, 64), n * 32 * m, (0, n, 0, 32, 0, 25),
     double total = 0;
     for (int l = 0; l < m; l++)
         total += b[l * 25 + k] * a[(i * 32 + j) * m + l];
     x[(i * 32 + j) * 25 + k] = total;)
LOOP(row_sums, float, EVEN, (8000, 4000, 1), n * n, (0, n),
     float total = 0;
     for (int column = 0; column < n; column++)
         total += a[i * n + column] * b[column];
     x[i] = total;)
LOOP(column_sums, double, EVEN, (20000, 4000, 2000), n * m, (0, n),
     double total = 0;
     for (int row = 0; row < m; row++)
         total += a[row * n + i] * b[row];
     x[i] = total;)

/* Heavy arithmetic */

LOOP(n_body, float, EVEN, (16384, 2048, 1), n, (0, n),
     float along = 0, across = 0;
     for (int other = 0; other < n; other++) {
         const float dx = a[other] - a[i], dy = b[other] - b[i];
         const float squared = dx * dx + dy * dy + 0.01F;
         const float pull = c[other] / (squared * sqrtf(squared));
         along += pull * fabsf(dx), across += pull * fabsf(dy);
     }
     x[i] = along, y[i] = across;)
LOOP(planck, double, EVEN, (1 << 25, 1 << 21, 1), n, (0, n),
     y[i] = a[i] / b[i];
     x[i] = c[i] / (exp(y[i]) - 1);)
LOOP(option_prices, float, EVEN, (1 << 25, 1 << 20, 1), n, (0, n),
     const float spread = 0.3F * sqrtf(c[i]);
     const float d = (logf(a[i] / b[i]) + 0.065F * c[i]) / spread;
     x[i] = 0.5F * (a[i] * erfcf(-0.70710678F * d) -
                    b[i] * expf(-0.02F * c[i]) * erfcf(0.70710678F * (spread - d)));)

/* Tables and atomics */

LOOP(gather, double, EVEN, (1 << 24, 1 << 22, 1), n, (0, n),
     x[i] = a[index[i]] * b[i];)
LOOP(interpolate, double, EVEN, (1 << 25, 1 << 23, 4096), n, (0, n),
     const double place = (a[i] - 0.5) * (m - 1);
     const int cell = (int)place;
     x[i] = b[cell] + (place - cell) * (b[cell + 1] - b[cell]);)
LOOP(bisect, float, EVEN, (1 << 24, 1 << 19, 100000), n, (0, n),
     int low = 0, high = m;
     while (high - low > 1) {
         const int middle = (low + high) / 2;
         if (b[middle] > a[i])
             high = middle;
         else
             low = middle;
     }
     x[i] = c[low];)
LOOP(histogram, uint32_t, EVEN, (1 << 25, 1 << 21, 50000), n, (0, n),
     ATOMIC_ADD(&x[index[i] % m], 1U);)
LOOP(to_nodes, double, EVEN, (4000, 1000, 1), n * n, (0, n - 1, 0, n - 1),
     const double quarter = 0.25 * a[i * n + j];
     ATOMIC_ADD(&x[i * n + j], quarter);
     ATOMIC_ADD(&x[i * n + j + 1], quarter);
     ATOMIC_ADD(&x[(i + 1) * n + j], quarter);
     ATOMIC_ADD(&x[(i + 1) * n + j + 1], quarter);)

/* Reductions */

SUM(dot_product, double, EVEN, (1 << 26, 1 << 24, 1), n, (0, n),
    sum += a[i] * b[i];)
SUM(residual, double, EVEN, (6000, 4000, 1), n * n, (1, n - 1, 1, n - 1),
    const double r = b[i * n + j] - 4 * a[i * n + j] + a[i * n + j - 1] + a[i * n + j + 1] +
                     a[(i - 1) * n + j] + a[(i + 1) * n + j];
    sum += r * r;)

/* Uneven work */

LOOP(escape_times, uint32_t, UNEVEN, (4096, 512, 200), n * n, (0, n, 0, n),
     const int64_t real = (int64_t)j * (3 << 24) / n - (2 << 24), imaginary = ((int64_t)i << 25) / n;
     int64_t u = 0, v = 0;
     int steps = 0;
     for (; steps < m && u * u + v * v < (int64_t)4 << 48; steps++) {
         const int64_t next = ((u * u - v * v) >> 24) + real;
         v = (u * v >> 23) + imaginary;
         u = next;
     }
     x[i * n + j] = (uint32_t)steps;)
LOOP(triangle, double, UNEVEN, (30000, 5000, 1), n, (0, n),
     double total = 0;
     for (int earlier = 0; earlier < i; earlier++)
         total += fabs(a[earlier] - a[i]);
     x[i] = total;)
SUM(costly_corner, double, UNEVEN, (1 << 22, 1 << 17, 400), n, (0, n),
    double value = a[i];
    for (int steps = i < n / 8 ? m : 4; steps > 0; steps--)
        value = 0.5 * value + 0.25;
    sum += value * b[i];)
// clang-format on
