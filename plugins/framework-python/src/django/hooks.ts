import type { Framework, Value, Wires } from '@crg/core';
import { given, methodsOf, render, textsWithin } from '../common.js';

const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().replace(/\s+/g, '|').replaceAll('*', '.*')})$`);

/** The methods that Django and its companions call on a subclass, by the origin of its base. */
const HOOKS: Readonly<Record<string, RegExp>> = {
  'django.db.models.* django.contrib.{auth.models,auth.base_user,gis.db.models}.*': anyOf(`
    a?save a?delete clean full_clean clean_fields validate validate_unique validate_constraints from_db refresh_from_db
    natural_key get_by_natural_key get_absolute_url get_queryset create_user create_superuser has_perms? has_module_perms
    from_db_value get_prep_* get_db_prep_* get_internal_type get_default to_python pre_save deconstruct formfield db_type
    value_to_string value_from_object contribute_to_class as_*sql*`),
  'django.forms.* django.contrib.auth.forms.*': anyOf(`
    clean* full_clean _post_clean save* is_valid to_python validate validate_unique has_changed prepare_value compress
    decompress render format_value value_from_datadict widget_attrs label_from_instance create_option add_fields
    get_context get_users get_form_kwargs get_queryset send_mail confirm_login_allowed`),
  'rest_framework.{serializers,fields,relations}.*': anyOf(
    'validate* create update save to_* get_* run_validation build_* display_value',
  ),
  // These exist only to be called by the framework.
  [`django.contrib.{admin,sitemaps,syndication,auth.{backends,tokens,hashers,mixins}}.* django.{apps,template,utils.deprecation}.*
    django.core.{management,files,mail.backends,cache.backends,serializers}.* django_filters.*
    rest_framework.{permissions,authentication,pagination,filters,throttling,renderers,parsers,versioning,metadata,negotiation}.*`]:
    /^(?!__)/,
};

/** The options that list what is read from an instance, be it a field, a property or a method. */
const LISTS_FIELDS = /^(\w+_)?fields$|^(fieldsets|list_display)$/;

const namesIn = (value: Value): string[] =>
  textsWithin(value).flatMap(({ text }) => text?.split(/\.|__/).filter((name) => /^\w+$/.test(name)) ?? []);

/** The members of other objects that a form, an admin or a serializer reads by their names. */
function fieldsOf(type: Value): string[] {
  const isSerializer = type.is('rest_framework.serializers.*');
  return [...type.members, ...type.get('Meta').members].flatMap((member) => {
    if (LISTS_FIELDS.test(member.name)) return namesIn(member);
    return isSerializer && member.kind !== 'function' ? [member.name, ...namesIn(member.arg('source'))] : [];
  });
}

export const hookRules: NonNullable<Framework['classes']> = Object.fromEntries(
  Object.entries(HOOKS).map(([bases, isHook]) => [
    bases,
    (type: Value, w: Wires) => {
      w.edge(
        'TRIGGERS',
        methodsOf(type).filter(({ name }) => isHook.test(name)),
      );
      for (const name of fieldsOf(type)) w.mayCall(name);
      for (const member of type.members) {
        // Options are read by name.
        if (member.kind === 'class' && /^(Meta|Media)$/.test(member.name) && member.owner.id === type.id)
          w.edge('REFERENCES', member);
        if (/template(_name)?$/.test(member.name)) render(given(member), w);
      }
    },
  ]),
);
