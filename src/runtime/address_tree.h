/* An AVL tree of records, ordered by an address. A record starts with its node. */
#ifndef FERRY_RUNTIME_ADDRESS_TREE_H
#define FERRY_RUNTIME_ADDRESS_TREE_H

#include <stddef.h>
#include <stdint.h>

typedef struct address_node {
    uintptr_t address;
    struct address_node *child[2]; /* lower and higher */
    int height;
} address_node;

/* The caller sets the node's address, which no other in the tree has. */
void ferry_insert_node(address_node **root, address_node *node);

/* Gives the node that it took out, or NULL if none has this address. */
address_node *ferry_remove_node(address_node **root, uintptr_t address);

static inline const address_node *ferry_node_at_or_below(const address_node *root,
                                                         uintptr_t address)
{
    const address_node *found = NULL;
    while (root) {
        if (root->address <= address) {
            found = root;
            root = root->child[1];
        } else {
            root = root->child[0];
        }
    }
    return found;
}

#endif
