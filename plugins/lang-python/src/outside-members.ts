const SPECIAL = '__.*';
const PYDANTIC =
  '_.*|model_.*|parse_.*|schema.*|dict|json|copy|construct|validate|from_orm|update_forward_refs|settings_.*';
/** With what Django adds for a model's fields and relations. */
const DJANGO =
  '_.*|a?(save|delete|refresh_from_db)|save_base|.*clean.*|validate_.*|check|from_db|objects|pk|id|.*_(id|set|ptr)|' +
  '[gs]et_.*_(display|order)|get_(next|previous)_.*|get_(deferred_fields|constraints)|.*_error_message|' +
  'serializable_value|prepare_database_save|DoesNotExist|MultipleObjectsReturned';

const all = (names: string, members: string): [string, string][] => names.split(' ').map((name) => [name, members]);

/** The members that well-known bases lend their subclasses. Any other that a subclass loses is gone. */
export const OUTSIDE_MEMBERS = Object.fromEntries([
  ...all('ABC Protocol object', SPECIAL),
  ...all('NamedTuple', '_.*|count|index'),
  ...all('Enum IntEnum StrEnum Flag IntFlag TextChoices IntegerChoices str int', '[_a-z].*'),
  ...all('Exception ValueError TypeError RuntimeError', `${SPECIAL}|args|with_traceback|add_note`),
  ...all('BaseModel BaseSettings', PYDANTIC),
  ...all('models.Model', DJANGO),
]);
