from hexmark.base.features import features as features
