/* Loads the libraries that wowed links, and does nothing else: the floor under any short run. */
#include <curses.h>
#include <expat.h>
#include <json.h>
#include <png.h>
#include <zlib.h>
#include <zstd.h>

int main(void)
{
    /* A library that is never called would not be linked. */
    const bool loaded = curses_version() && endwin() == ERR && XML_ExpatVersion() &&
                        json_c_version() && png_access_version_number() > 0 && zlibVersion() &&
                        ZSTD_versionNumber() > 0;
    return loaded ? 0 : 1;
}
