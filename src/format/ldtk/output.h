/* Private to format/ldtk: the bytes of the files that a changed project is to be stored in. */
#ifndef WOWED_FORMAT_LDTK_OUTPUT_H
#define WOWED_FORMAT_LDTK_OUTPUT_H

#include "format/format.h"
#include "format/ldtk/project.h"

/* The file as it should now be, which is its old text if nothing in it has changed. */
void ldtk_file_write(const struct ldtk_project *project, const struct ldtk_file *file,
                     struct buffer *out);

/*
 * Gives the output the bytes of `named`, the file that its path stands for, and as companions the
 * other files that have changed. With `are_new`, none of them is on the disk yet.
 */
bool ldtk_output_files(const struct ldtk_project *project, const struct ldtk_file *named,
                       bool are_new, struct output *output, struct error *error);

#endif
