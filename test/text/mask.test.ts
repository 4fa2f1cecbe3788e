import { expect, it } from 'vitest'
import { mask, safeLine } from '../../src/text/mask.ts'

const token = `ghp_${'aB3'.repeat(12)}`

it.each([
  [`gh auth login --with-token ${token}`, 'gh auth login --with-token ***'],
  ['DB_PASSWORD=hunter2 npm start', 'DB_PASSWORD=*** npm start'],
  ['deploy --api-key "two words" --region eu', 'deploy --api-key "***" --region eu'],
  ['{"clientSecret": "abc", "id": 7}', '{"clientSecret": "***", "id": 7}'],
  ['psql postgres://app:p@ss@db.invalid/shop', 'psql postgres://app:***@db.invalid/shop'],
  ["curl 'https://api.invalid/a?sig=xyz&page=2#top'", "curl 'https://api.invalid/a?sig=***&page=***#top'"],
  ['curl -H "Authorization: Bearer abc.def" -u me:pw x.invalid', 'curl -H "Authorization: Bearer ***" -u me:*** x.invalid'],
  ['mysql -uroot -phunter2 shop', 'mysql -uroot -p*** shop'],
])('masks %s', (text, expected) => {
  expect(mask(text)).toBe(expected)
})

it.each(['git checkout -b sk-1234-fix-login', 'TOKEN=$GH_TOKEN make', 'mkdir -p token store', 'TOKEN_URL=/auth'])(
  'leaves %s as it is',
  (text) => {
    expect(mask(text)).toBe(text)
  },
)

it('makes one line that cannot steer a terminal, and masks before it cuts', () => {
  expect(safeLine('a\x1b[2J\r\n\u202Eb', 80)).toBe('a [2J b')
  expect(safeLine(`key ${token} and more text`, 12)).toBe('key *** and…')
})
