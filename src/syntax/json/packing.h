/* Private to syntax/json: how nodes lie in memory. They follow each other in the text's order. */
#ifndef WOWED_SYNTAX_JSON_PACKING_H
#define WOWED_SYNTAX_JSON_PACKING_H

#include <stdint.h>

/* A node's first byte, and what follows it, unaligned. */
enum node_tag {
    NODE_NULL,
    NODE_FALSE,
    NODE_TRUE,
    NODE_SHORT,  /* an int16_t: a small integer in its plain spelling */
    NODE_NUMBER, /* any other number's text, and a NUL */
    NODE_STRING, /* a uint32_t size, the bytes and a NUL */
    NODE_LIST,   /* the children, and NODE_END */
    NODE_OBJECT, /* likewise */
    NODE_END,
    NODE_HEADER, /* a struct node_header, the key and a NUL, and then the node that they describe */
};

/* The root, objects and members have one. Other items of lists are too many to afford it. */
struct node_header {
    uint32_t size;       /* in bytes, from NODE_HEADER to the end of the node */
    uint32_t count;      /* how many children the node has */
    uint32_t start, end; /* the node's offsets in the JSON text */
};

#endif
