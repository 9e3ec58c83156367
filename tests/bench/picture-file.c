#include "picture-file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>

static void set_file_error(GError **error, const char *reason)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, reason);
}

static void on_png_error(png_structp png, const char *reason)
{
    set_file_error(png_get_error_ptr(png), reason);
    png_longjmp(png, 1);
}

static void ignore_png_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *reason)
{
}

/* libpng stops at a million pixels a side unless told otherwise. */
static void allow_long_rows(png_structp png)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
}

static const int png_native_order =
    G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_TRANSFORM_SWAP_ENDIAN : PNG_TRANSFORM_IDENTITY;

static uint8_t coverage_of(const uint8_t *alpha, MdlSampleType type)
{
    return type == MDL_SAMPLE_U8 ? *alpha : (uint8_t)((*(const uint16_t *)alpha + 256) / 257);
}

static MdlPicture *picture_from_png(png_structp png, png_infop info, GError **error)
{
    int width = (int)png_get_image_width(png, info), height = (int)png_get_image_height(png, info);
    int stored = png_get_channels(png, info), channels = stored < 3 ? 1 : 3;
    MdlSampleType type = png_get_bit_depth(png, info) == 16 ? MDL_SAMPLE_U16 : MDL_SAMPLE_U8;
    g_autoptr(MdlPicture) picture = mdl_picture_new(width, height, channels, type, error);
    if (!picture)
        return NULL;
    if (stored > channels) {
        picture->coverage = MDL_NEW(uint8_t, (size_t)width * height, error);
        if (!picture->coverage)
            return NULL;
    }
    size_t color_bytes = channels * mdl_sample_size(type), i = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *pixel = png_get_rows(png, info)[y];
        for (int x = 0; x < width; x++, i++, pixel += stored * mdl_sample_size(type)) {
            memcpy((uint8_t *)picture->samples + i * color_bytes, pixel, color_bytes);
            if (picture->coverage)
                picture->coverage[i] = coverage_of(pixel + color_bytes, type);
        }
    }
    return g_steal_pointer(&picture);
}

static MdlPicture *read_png(FILE *file, GError **error)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    MdlPicture *volatile picture = NULL;
    if (!setjmp(png_jmpbuf(png))) {
        png_init_io(png, file);
        allow_long_rows(png);
        png_read_png(png, info, PNG_TRANSFORM_EXPAND | png_native_order, NULL);
        picture = picture_from_png(png, info, error);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return picture;
}

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    GError **error;
} JpegErrors;

static void on_jpeg_error(j_common_ptr jpeg)
{
    JpegErrors *errors = (JpegErrors *)jpeg->err;
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    set_file_error(errors->error, reason);
    longjmp(errors->escape, 1);
}

static MdlPicture *read_jpeg(FILE *file, GError **error)
{
    JpegErrors errors = {.error = error};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors.manager)};
    errors.manager.error_exit = on_jpeg_error;
    MdlPicture *volatile picture = NULL;
    if (setjmp(errors.escape)) {
        mdl_picture_free(picture);
        jpeg_destroy_decompress(&jpeg);
        return NULL;
    }
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file);
    jpeg_read_header(&jpeg, TRUE);
    jpeg.out_color_space = jpeg.num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_start_decompress(&jpeg);
    picture = mdl_picture_new((int)jpeg.output_width, (int)jpeg.output_height,
                              jpeg.output_components, MDL_SAMPLE_U8, error);
    while (picture && jpeg.output_scanline < jpeg.output_height) {
        size_t row_bytes = (size_t)picture->width * picture->channels;
        JSAMPROW row = (uint8_t *)picture->samples + jpeg.output_scanline * row_bytes;
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_destroy_decompress(&jpeg);
    return picture;
}

MdlPicture *picture_file_read(const char *path, GError **error)
{
    const int jpeg_first_byte = 0xff;
    MdlPicture *picture = NULL;
    FILE *file = fopen(path, "rb");
    int first_byte = file ? getc(file) : EOF;
    if (first_byte == EOF)
        set_file_error(error, file && feof(file) ? "The file is empty" : g_strerror(errno));
    else if (ungetc(first_byte, file) == jpeg_first_byte)
        picture = read_jpeg(file, error);
    else
        picture = read_png(file, error);
    if (file)
        fclose(file);
    if (!picture)
        g_prefix_error(error, "Cannot read %s: ", path);
    return picture;
}

static void fill_png_row(const MdlPicture *picture, int y, uint8_t *row)
{
    size_t sample_bytes = mdl_sample_size(picture->type);
    size_t color_bytes = picture->channels * sample_bytes;
    size_t alpha_bytes = picture->coverage ? sample_bytes : 0;
    for (size_t x = 0, i = (size_t)y * picture->width; x < (size_t)picture->width; x++, i++) {
        memcpy(row, (const uint8_t *)picture->samples + i * color_bytes, color_bytes);
        if (picture->coverage)
            memset(row + color_bytes, picture->coverage[i], alpha_bytes);
        row += color_bytes + alpha_bytes;
    }
}

static gboolean write_png(FILE *file, const MdlPicture *picture, GError **error)
{
    size_t sample_bytes = mdl_sample_size(picture->type);
    g_autofree uint8_t *row = g_malloc_n(picture->width, (picture->channels + 1) * sample_bytes);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    volatile gboolean written = FALSE;
    if (!setjmp(png_jmpbuf(png))) {
        png_init_io(png, file);
        allow_long_rows(png);
        png_set_compression_level(png, 1);
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_IHDR(png, info, picture->width, picture->height, 8 * (int)sample_bytes,
                     (picture->channels == 3 ? PNG_COLOR_MASK_COLOR : 0) |
                         (picture->coverage ? PNG_COLOR_MASK_ALPHA : 0),
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(png, info);
        if (png_native_order == PNG_TRANSFORM_SWAP_ENDIAN)
            png_set_swap(png);
        for (int y = 0; y < picture->height; y++) {
            fill_png_row(picture, y, row);
            png_write_row(png, row);
        }
        png_write_end(png, info);
        written = TRUE;
    }
    png_destroy_write_struct(&png, &info);
    return written;
}

gboolean picture_file_write(const char *path, const MdlPicture *picture, GError **error)
{
    FILE *file = fopen(path, "wb");
    gboolean written = file && write_png(file, picture, error);
    if (!file || (fclose(file) != 0 && written)) {
        set_file_error(error, g_strerror(errno));
        written = FALSE;
    }
    if (!written)
        g_prefix_error(error, "Cannot write %s: ", path);
    return written;
}
