/* Loads the libraries that wowed links, and does nothing else: the floor under any short run. */
#include <curses.h>
#include <expat.h>
#include <png.h>
#include <yajl/yajl_version.h>
#include <zlib.h>
#include <zstd.h>

int main(void)
{
    /* A library that is never called would not be linked. */
    const bool loaded = curses_version() && endwin() == ERR && XML_ExpatVersion() &&
                        yajl_version() > 0 && png_access_version_number() > 0 && zlibVersion() &&
                        ZSTD_versionNumber() > 0;
    return loaded ? 0 : 1;
}
