import type { Framework, Value, Wires } from '@crg/core';

const HOOK = `pydantic.{,v1.,functional_validators.,class_validators.}{,field_,model_,root_}validator
  pydantic.{,functional_serializers.}{field,model}_serializer pydantic.{,fields.}computed_field`;

function readModel(model: Value, w: Wires): void {
  for (const member of model.members) {
    if (member.decorator(HOOK).exists || /^(model_post_init|settings_customise_sources)$/.test(member.name))
      w.edge('TRIGGERS', member);
    else if (member.name === 'Config') w.edge('REFERENCES', member);
  }
}

export const pydantic: Framework = {
  id: 'pydantic',
  families: ['python'],
  classes: { 'pydantic.* pydantic_settings.BaseSettings sqlmodel.SQLModel': readModel },
  decorators: { 'pydantic.dataclasses.dataclass': (_, model, w) => readModel(model, w) },
};
