const SPECIAL = '__.*';
const PYDANTIC =
  '_.*|model_.*|parse_.*|schema.*|dict|json|copy|construct|validate|from_orm|update_forward_refs|settings_.*';
/** With what Django adds for a model's fields and relations. */
const DJANGO =
  '_.*|a?(save|delete|refresh_from_db)|save_base|.*clean.*|validate_.*|check|from_db|objects|pk|id|.*_(id|set|ptr)|' +
  '[gs]et_.*_(display|order)|get_(next|previous)_.*|get_(deferred_fields|constraints)|.*_error_message|' +
  'serializable_value|prepare_database_save|DoesNotExist|MultipleObjectsReturned';
const ENUM = '_.*|name|value';
const CHOICES = `${ENUM}|choices|labels?|names|values`;
const INTEGER = 'bit_.*|(to|from)_bytes|.*integer.*|real|imag|conjugate|numerator|denominator';
const TEXT =
  'is[a-z]+|[lr]?(strip|just|split|find|index|partition)|(starts|ends)with|remove(pre|suf)fix|format(_map)?|' +
  'lower|upper|title|capitalize|casefold|swapcase|center|count|encode|expandtabs|join|maketrans|translate|replace|splitlines|zfill';

const MAPPING = 'clear|copy|fromkeys|get|items|keys|pop(item)?|setdefault|update|values';
const LIST = 'append|clear|copy|count|extend|index|insert|pop|remove|reverse|sort';
const SET = 'add|clear|copy|discard|pop|remove|union|update|is[a-z]+|(.*difference|intersection)(_update)?';

const all = (names: string, members: string): [string, string][] => names.split(' ').map((name) => [name, members]);

/** The members of well-known types. Any other that a subclass loses, or that is taken from a result, is not there. */
export const OUTSIDE_MEMBERS = Object.fromEntries([
  ...all('ABC Protocol object', SPECIAL),
  ...all('NamedTuple', '_.*|count|index'),
  ...all('Enum Flag', ENUM),
  ...all('IntEnum IntFlag IntegerChoices int', `${CHOICES}|${INTEGER}`),
  ...all('StrEnum TextChoices str', `${CHOICES}|${TEXT}`),
  ...all('bool float', `${SPECIAL}|${INTEGER}|(from)?hex|from_number`),
  ...all('bytes', `${SPECIAL}|${TEXT}|decode|(from)?hex`),
  ...all('dict', `${SPECIAL}|${MAPPING}`),
  ...all('list', `${SPECIAL}|${LIST}`),
  ...all('tuple', `${SPECIAL}|count|index`),
  ...all('set frozenset', `${SPECIAL}|${SET}`),
  ...all('Exception ValueError TypeError RuntimeError', `${SPECIAL}|args|with_traceback|add_note`),
  ...all('BaseModel BaseSettings', PYDANTIC),
  ...all('models.Model', DJANGO),
]);
