"""A PNG reader and writer that owe nothing to libpng, to judge wowed's by."""
import struct
import zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
# Where each pass of an interlaced image starts, and its steps: x, y, across, down.
PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
          (0, 1, 1, 2)]

BLACK, WHITE, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
LETTERS = {".": BLACK, "#": WHITE, " ": CLEAR, "r": RED, "g": GREEN, "b": BLUE}


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def assemble(width, height, depth, kind, lines, extra=b""):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + line for line in lines))
    return SIGNATURE + chunk(b"IHDR", header) + extra + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def encode(rows):
    """From rows of (red, green, blue, alpha)."""
    lines = [bytes(part for pixel in row for part in pixel) for row in rows]
    return assemble(len(rows[0]), len(rows), 8, RGBA, lines)


def sketch(*rows):
    """From rows of LETTERS."""
    return encode([[LETTERS[letter] for letter in row] for row in rows])


def unfilter(method, line, above, step):
    for i in range(len(line) if method else 0):
        left, corner = (line[i - step], above[i - step]) if i >= step else (0, 0)
        if method == 4:
            guess = left + above[i] - corner
            prediction = min(left, above[i], corner, key=lambda near: abs(guess - near))
        else:
            prediction = (left, above[i], (left + above[i]) // 2)[method - 1]
        line[i] = (line[i] + prediction) & 255


def samples_of(line, depth):
    if depth == 16:
        return struct.unpack(f">{len(line) // 2}H", line)
    if depth == 8:
        return line
    return [byte >> shift & (1 << depth) - 1 for byte in line
            for shift in range(8 - depth, -1, -depth)]


def colour_of(samples, depth, kind, chunks):
    clear = chunks.get(b"tRNS", b"")
    if kind == PALETTE:
        index = samples[0]
        alpha = clear[index] if index < len(clear) else 255
        return (*chunks[b"PLTE"][3 * index:3 * index + 3], alpha)
    parts = [round(sample * 255 / (2 ** depth - 1)) for sample in samples]
    if kind in (GREY, RGB):
        parts.append(0 if samples == samples_of(clear, 16) else 255)
    return tuple(parts if len(parts) == 4 else [parts[0]] * 3 + parts[1:])


def size(data):
    return struct.unpack(">II", data[16:24])


def chunks_of(data):
    assert data.startswith(SIGNATURE)
    chunks, at = {}, len(SIGNATURE)
    while at < len(data):
        length, name = struct.unpack(">I4s", data[at:at + 8])
        body = data[at + 8:at + 8 + length]
        assert data[at:at + 12 + length] == chunk(name, body)
        chunks[name] = chunks.get(name, b"") + body
        at += 12 + length
    assert b"IEND" in chunks
    return chunks


def decode(data):
    """To rows of (red, green, blue, alpha)."""
    chunks = chunks_of(data)
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    channels = CHANNELS[kind]
    raw, at = zlib.decompress(chunks[b"IDAT"]), 0
    rows = [[None] * width for _ in range(height)]
    for left, top, across, down in PASSES if interlaced else [(0, 0, 1, 1)]:
        count = len(range(left, width, across))
        above = bytes((count * channels * depth + 7) // 8)
        for y in range(top, height if count else 0, down):
            line = bytearray(raw[at + 1:at + 1 + len(above)])
            unfilter(raw[at], line, above, max(1, channels * depth // 8))
            at, above = at + 1 + len(line), line
            groups = list(zip(*[iter(samples_of(line, depth))] * channels))[:count]
            if (kind, depth) != (RGBA, 8):
                groups = [colour_of(group, depth, kind, chunks) for group in groups]
            rows[y][left::across] = groups
    return rows
