#include "base/field.h"

#include "base/memory.h"

MdlField *mdl_field_new(int width, int height, int channels, GError **error)
{
    size_t pixels = (size_t)width * height;
    uint16_t *samples = MDL_NEW(uint16_t, pixels * (channels + 1), error);
    if (!samples)
        return NULL;
    uint8_t *weight = (uint8_t *)(samples + pixels * channels);
    MdlField *field = g_new(MdlField, 1);
    *field = (MdlField){width, height, channels, pixels, samples, weight, weight + pixels};
    return field;
}

void mdl_field_free(MdlField *field)
{
    if (!field)
        return;
    g_free(field->samples);
    g_free(field);
}
