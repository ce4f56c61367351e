#include "card.h"

short_text name_throttles(unsigned throttles)
{
    static const char *const names[] = {"power limit", "heat", "power supply", "hardware slowdown",
                                        "clock setting"};
    short_text all = {""};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (throttles >> k & 1)
            all = format_text("%s%s%s", all.text, *all.text ? ", " : "", names[k]);
    return all;
}

/* Transfers a second, less the line code: 8 bits in 10, 128 in 130, and 242 bytes in 256. */
double link_bandwidth(pcie_link link)
{
    static const double lane_bits[] = {2.5e9 * 8 / 10,   5e9 * 8 / 10,     8e9 * 128 / 130,
                                       16e9 * 128 / 130, 32e9 * 128 / 130, 64e9 * 242 / 256};
    enum { GENERATIONS = sizeof lane_bits / sizeof *lane_bits };
    if (link.generation < 1 || link.generation > GENERATIONS)
        return 0;
    return lane_bits[(int)link.generation - 1] / 8 * link.width;
}
