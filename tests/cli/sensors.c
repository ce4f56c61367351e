/* A card's sensors, read from fake_nvml.c. */
#include "harness/sensors.h"

#include "support/cases.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

TEST(an_unknown_card_has_none)
{
    card_state *card;
    assert_ok(open_sensors(NULL, &card));
    assert_null(card);
    assert_ok(open_sensors("other", &card));
    assert_null(card);
    assert_true(sample_sensors(NULL).clock_hz == 0);
}

TEST(settings_and_the_highest_samples_are_kept)
{
    static const char *const reasons[][2] = {{"1", ""},
                                             {"4", "power limit"},
                                             {"48", "heat"},
                                             {"20", "heat"},
                                             {"88", "power supply"},
                                             {"8", "hardware slowdown"},
                                             {"106", "power limit, clock setting"}};
    card_state *card;
    assert_ok(open_sensors("known", &card));
    for (size_t k = 0; k < sizeof reasons / sizeof *reasons; k++) {
        setenv("REASONS", reasons[k][0], 1);
        card_sample now = sample_sensors(card);
        short_text names = name_throttles(now.throttles);
        assert_string_equal(names.text, reasons[k][1]);
        assert_true(now.clock_hz == 1755e6 && now.watts == 350.5 && now.celsius == 61);
    }
    assert_string_equal(card->driver, "1.2.3");
    assert_true(card->most_clock_hz == 1980e6 && card->most_memory_clock_hz == 2619e6);
    assert_true(card->memory_clock_hz == 2000e6 && card->power_limit_watts == 700);
    assert_true(card->default_power_limit_watts == 0 && card->uncorrected_errors == 0);
    assert_int_equal(card->ecc, ECC_OFF);
    assert_int_equal(card->highest.throttles, 31);
    assert_true(card->link.generation == 5 && card->link.width == 16);
    /* PCI-SIG's figures for 16 lanes of generations 5 and 3. */
    assert_true(fabs(link_bandwidth(card->best_link) / 1e9 - 63.015) < 1e-3);
    assert_true(fabs(link_bandwidth((pcie_link){3, 16}) / 1e9 - 15.754) < 1e-3);
    close_sensors(card);
}

int main(void)
{
    /* Once it is loaded, it is what its name stands for. */
    return dlopen(FAKE_NVML, RTLD_NOW) ? run_cases(NULL) : EXIT_FAILURE;
}
