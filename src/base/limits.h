/*
 * Every limit that input must meet before it may choose a size. Running out of memory ends the
 * program, so only these keep a hostile file from ending it. doc/limits.md lists them.
 */
#ifndef WOWED_BASE_LIMITS_H
#define WOWED_BASE_LIMITS_H

#include <stddef.h>

#define MEBI ((size_t)1024 * 1024)

/* A file as read, and a container's payload once unpacked. */
#define LIMIT_UNPACKED_BYTES (512 * MEBI)
#define LIMIT_JSON_BYTES (64 * MEBI)

/* The file of a tileset's image. */
#define LIMIT_IMAGE_BYTES (128 * MEBI)

/* Four bytes of a Godot file can cost a hundred in a tree, so a limit on bytes is not enough. */
#define LIMIT_GODOT_VALUES (1 * MEBI)

/* The sections and entries of a Godot scene, and the steps that filling in its instances takes. */
#define LIMIT_SCENE_ENTRIES (4 * MEBI)
#define LIMIT_SCENE_NODES (2 * MEBI)

/* For one level, all layers together. */
#define LIMIT_CELLS (32 * MEBI)
#define LIMIT_OBJECTS ((size_t)1000000)

/* A lone cell costs a whole chunk, so how widely cells are scattered needs its own limit. */
#define LIMIT_CHUNKS ((size_t)512 * 1024)

#define LIMIT_LAYERS ((size_t)4096)
#define LIMIT_KINDS ((size_t)4096)
#define LIMIT_TILESETS ((size_t)4096)

/* Containers within containers, in any syntax. */
#define LIMIT_NESTING 128

/* A format may spend a few levels of a value tree on each of its own, as XML does. */
#define LIMIT_VALUE_DEPTH (4 * LIMIT_NESTING)

/* Nodes and pairs in a Data File, and the parts of any one value in it. */
#define LIMIT_DATA_ENTRIES (32 * MEBI)

/* How far a cell may lie from 0. The sum or difference of any few still fits 32 bits. */
#define LIMIT_COORDINATE 100000000

/* A cell's width or height in pixels. */
#define LIMIT_CELL_PIXELS 16384

/* The oldest undo steps are dropped beyond this. */
#define LIMIT_HISTORY_BYTES (256 * MEBI)

#endif
