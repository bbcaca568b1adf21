INSERT INTO `conversation_jobs` (`conversation_id`, `job`, `attempts`, `due_at`)
SELECT
  `id`,
  json_object(
    'type', 'open_ticket',
    'ticketId', json_extract(`turn`, '$.id'),
    'holdsChat', json('false'),
    'customer', json(`customer`),
    'escalation', json(json_extract(`turn`, '$.heldHandoff.escalation')),
    'confirmed', NULL,
    'openConcerns', json('[]')
  ),
  0,
  0
FROM `conversations`
WHERE json_extract(`turn`, '$.heldHandoff') IS NOT NULL;
