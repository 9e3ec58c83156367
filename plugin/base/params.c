#include "base/params.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

static const MdlChoice booleans[] = {{.name = "false"}, {.name = "true"}, {0}};

static gboolean is_string(const MdlParam *param)
{
    return param->type == MDL_PARAM_TEXT || param->type == MDL_PARAM_FILE;
}

static void set_number(const MdlParam *param, MdlParams *params, double value)
{
    if (param->type == MDL_PARAM_DOUBLE)
        *(double *)mdl_param_member(param, params) = value;
    else
        *(int *)mdl_param_member(param, params) = (int)value;
}

MdlParams mdl_params_default(void)
{
    MdlParams params = {0};
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (!is_string(param))
            set_number(param, &params, param->initial);
    return params;
}

MdlParams mdl_params_copy(const MdlParams *params)
{
    MdlParams copy = *params;
    for (const MdlParam *param = mdl_param_table; param->name; param++) {
        if (is_string(param)) {
            char **text = mdl_param_member(param, &copy);
            *text = g_strdup(*text);
        }
    }
    return copy;
}

void mdl_params_clear(MdlParams *params)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (is_string(param))
            g_clear_pointer((char **)mdl_param_member(param, params), g_free);
}

static double get_number(const MdlParam *param, const MdlParams *params)
{
    const void *member = mdl_param_member(param, params);
    return param->type == MDL_PARAM_DOUBLE ? *(const double *)member : *(const int *)member;
}

gboolean mdl_params_equal(const MdlParams *a, const MdlParams *b)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (is_string(param) ? g_strcmp0(*(char **)mdl_param_member(param, a),
                                         *(char **)mdl_param_member(param, b)) != 0
                             : get_number(param, a) != get_number(param, b))
            return FALSE;
    return TRUE;
}

const MdlParam *mdl_param_find(const char *name)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (g_str_equal(param->name, name))
            return param;
    return NULL;
}

static gboolean check_number(const MdlParam *param, double value, const char *text, GError **error)
{
    gboolean whole = param->type == MDL_PARAM_INT;
    if (value >= param->minimum && value <= param->maximum && (!whole || value == floor(value)))
        return TRUE;
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                "'%s' must be a %snumber from %.10g to %.10g, not '%s'", param->name,
                whole ? "whole " : "", param->minimum, param->maximum, text);
    return FALSE;
}

static gboolean parse_choice(const MdlParam *param, const MdlChoice *choices, const char *text,
                             MdlParams *params, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; choices[i].name; i++) {
        if (g_ascii_strcasecmp(choices[i].name, text) == 0) {
            set_number(param, params, i);
            return TRUE;
        }
        g_string_append_printf(names, "%s%s", i ? ", " : "", choices[i].name);
    }
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "'%s' must be one of %s, not '%s'",
                param->name, names->str, text);
    return FALSE;
}

gboolean mdl_param_parse(const MdlParam *param, const char *text, MdlParams *params, GError **error)
{
    if (param->type == MDL_PARAM_CHOICE || param->type == MDL_PARAM_BOOLEAN)
        return parse_choice(param, param->choices ? param->choices : booleans, text, params, error);
    if (is_string(param)) {
        char **member = mdl_param_member(param, params);
        g_free(*member);
        *member = *text ? g_strdup(text) : NULL;
        return TRUE;
    }
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    if (!check_number(param, end == text || *end ? NAN : value, text, error))
        return FALSE;
    set_number(param, params, value);
    return TRUE;
}

gboolean mdl_params_check(const MdlParams *params, GError **error)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++) {
        if (param->type != MDL_PARAM_DOUBLE && param->type != MDL_PARAM_INT)
            continue;
        double value = get_number(param, params);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        if (!check_number(param, value, g_ascii_formatd(text, sizeof text, "%g", value), error))
            return FALSE;
    }
    if (params->colors == 1) {
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "'colors' must be 0, or from 2 to %d, not '1'", MDL_MAX_INKS);
        return FALSE;
    }
    return TRUE;
}
