/* The tree of allocations finds each, and stays shallow in any order of changes. A change walks
 * one path, so the depth bounds its cost. */
#include "runtime/address_tree.h"
#include "support/cases.h"

enum { COUNT = 4096, MAX_DEPTH = 17 /* 1.44 log2(COUNT) */, SPACING = 16 };
enum { RISING, FALLING, INWARDS, SCATTERED, ORDER_COUNT };

static address_node nodes[COUNT];
static bool is_present[COUNT];

static int nth(int order, int n)
{
    if (order == INWARDS)
        return n % 2 ? COUNT - 1 - n / 2 : n / 2;
    return order == RISING ? n : order == FALLING ? COUNT - 1 - n : n * 1237 % COUNT;
}

static int depth_of(const address_node *root)
{
    if (!root)
        return 0;
    int lower = depth_of(root->child[0]), higher = depth_of(root->child[1]);
    assert_in_range(lower - higher + 1, 0, 2);
    return 1 + (lower > higher ? lower : higher);
}

static void expect_sound(const address_node *root)
{
    assert_in_range(depth_of(root), 0, MAX_DEPTH);
    const address_node *below = NULL;
    for (int k = 0; k < COUNT; k++) {
        assert_ptr_equal(ferry_node_at_or_below(root, nodes[k].address - 1), below);
        below = is_present[k] ? &nodes[k] : below;
        assert_ptr_equal(ferry_node_at_or_below(root, nodes[k].address), below);
    }
}

static void fill_and_empty(int filling, int emptying)
{
    address_node *root = NULL;
    for (int n = 0; n < 2 * COUNT; n++) {
        int k = nth(n < COUNT ? filling : emptying, n % COUNT);
        is_present[k] = n < COUNT;
        if (is_present[k]) {
            ferry_insert_node(&root, &nodes[k]);
        } else {
            assert_null(ferry_remove_node(&root, nodes[k].address + 1));
            assert_ptr_equal(ferry_remove_node(&root, nodes[k].address), &nodes[k]);
        }
        if (n % 512 == 511)
            expect_sound(root);
    }
    assert_null(root);
}

TEST(every_order_keeps_it_sorted_and_shallow)
{
    for (int k = 0; k < COUNT; k++)
        nodes[k].address = (uintptr_t)(k + 1) * SPACING;
    for (int orders = 0; orders < ORDER_COUNT * ORDER_COUNT; orders++)
        fill_and_empty(orders / ORDER_COUNT, orders % ORDER_COUNT);
}

int main(void)
{
    return run_cases(NULL);
}
