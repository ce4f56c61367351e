#include "runtime/address_tree.h"

static int height_of(const address_node *node)
{
    return node ? node->height : 0;
}

static int taller_side(const address_node *node)
{
    return height_of(node->child[1]) > height_of(node->child[0]);
}

static void update_height(address_node *node)
{
    node->height = 1 + height_of(node->child[taller_side(node)]);
}

/* The child on that side takes its parent's place. */
static void rotate(address_node **link, int side)
{
    address_node *parent = *link, *child = parent->child[side];
    parent->child[side] = child->child[!side];
    child->child[!side] = parent;
    update_height(parent);
    update_height(child);
    *link = child;
}

static void rebalance(address_node **link)
{
    address_node *node = *link;
    int side = taller_side(node);
    const address_node *tall = node->child[side];
    if (!tall || tall->height - height_of(node->child[!side]) < 2) {
        update_height(node);
        return;
    }
    const address_node *inner = tall->child[!side];
    if (inner && inner->height > height_of(tall->child[side]))
        rotate(&node->child[side], !side);
    rotate(link, side);
}

void ferry_insert_node(address_node **root, address_node *node)
{
    if (*root) {
        ferry_insert_node(&(*root)->child[node->address > (*root)->address], node);
        rebalance(root);
    } else {
        *node = (address_node){.address = node->address, .height = 1};
        *root = node;
    }
}

static address_node *remove_lowest(address_node **root)
{
    address_node *lowest = *root;
    if (lowest->child[0]) {
        lowest = remove_lowest(&lowest->child[0]);
        rebalance(root);
    } else {
        *root = lowest->child[1];
    }
    return lowest;
}

address_node *ferry_remove_node(address_node **root, uintptr_t address)
{
    address_node *node = *root;
    if (!node)
        return NULL;
    if (node->address != address) {
        node = ferry_remove_node(&node->child[address > node->address], address);
    } else if (node->child[1]) {
        address_node *successor = remove_lowest(&node->child[1]);
        successor->child[0] = node->child[0];
        successor->child[1] = node->child[1];
        *root = successor;
    } else {
        *root = node->child[0];
        return node;
    }
    rebalance(root);
    return node;
}
