/* Times M4RI on a square matrix: m4ri SIDE < WORDS prints the rank and the best of nine runs in seconds.
 * M4RI is GPL, so it stays in this separate program and is never linked into fliptile. */
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    rci_t side = atoi(argv[1]), rank = 0;
    mzd_t *matrix = mzd_init(side, side);
    for (rci_t row = 0; row < side; row++)
        if (fread(mzd_row(matrix, row), 1, side / 8, stdin) != (size_t)side / 8) return 2;
    double best = 1e9;
    for (int run = 0; run < 9; run++) {
        mzd_t *copy = mzd_copy(NULL, matrix);
        double start = now();
        rank = mzd_echelonize(copy, 1);
        double taken = now() - start;
        best = taken < best ? taken : best;
        mzd_free(copy);
    }
    printf("%d %f\n", rank, best);
    return 0;
}
