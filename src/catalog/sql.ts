// What SQL statements and the commands of Redis and MongoDB do. SQL is matched in upper case, without its literals.

export const READING_SQL =
  /^\(*(?:SELECT|WITH|VALUES|TABLE|FROM|SHOW|DESC|DESCRIBE|EXPLAIN|SUMMARIZE|HELP|USE|PRINT|FETCH|EXIT|QUIT|COMMIT|ROLLBACK|SAVEPOINT)\b|^(?:BEGIN|START|END)(?: TRANSACTION| WORK)?(?: READ ONLY)?$|^SET (?!GLOBAL|PERSIST|PASSWORD|@@GLOBAL)|^PRAGMA [^=]*$|^COPY .* TO STDOUT/

export const DESTRUCTIVE_SQL =
  /(?:^|\b(?:BEGIN|THEN|ELSE|LOOP) |^IF .* )(?:DROP|TRUNCATE) (?!PREPARE |TEMP(?:ORARY)? TABLE|\()|^COPY .* PROGRAM |^ALTER TABLE .*\b(?:TRUNCATE|DROP (?!CONSTRAINT|INDEX|KEY|DEFAULT|NOT NULL|FOREIGN|PRIMARY|CHECK|IDENTITY|EXPRESSION))|^(?:CREATE OR REPLACE (?:TABLE|DATABASE|SCHEMA)|INSERT OVERWRITE|RESET MASTER|PURGE|RESTORE DATABASE)\b/

/** Functions that change something though a `SELECT` calls them. */
export const WRITING_FUNCTION =
  /\b(?:PG_(?:TERMINATE|CANCEL|RELOAD|DROP|CREATE|PROMOTE|STAT_RESET|FILE|READ)\w*|SETVAL|NEXTVAL|LO_\w+|DBLINK\w*|WRITEFILE|READFILE|LOAD_FILE|LOAD_EXTENSION|SYS_EXEC) ?\(/

export const READING_FUNCTION =
  /^(?:PG_\w+|CURRENT_\w+|SQLITE_\w+|PRAGMA_\w+|JSONB?_\w+|READ_\w+|TO_\w+|HAS_\w+|INET_\w+|\w*VERSION|NOW|DATABASE|USER|COUNT|EXISTS|DATE\w*|CAST|COALESCE|CONCAT|LENGTH|LOWER|UPPER|ROUND|MD5|UUID|GEN_RANDOM_UUID|GENERATE_SERIES|UNNEST|EXTRACT)$/

export const REDIS_READS =
  /^(?:ping|echo|info|dbsize|time|role|lastsave|monitor|select|auth|hello|quit|exit|command|keys|[hsz]?scan|type|p?ttl|exists|randomkey|dump|object|m?get|getrange|getbit|bitcount|strlen|h(?:get|mget|getall|keys|vals|len|exists)|l(?:range|len|index|pos)|s(?:members|card|m?ismember|randmember|inter|union|diff)|z(?:(?:rev)?range(?:by\w+)?|card|count|m?score|(?:rev)?rank)|x(?:len|(?:rev)?range|read|info|pending)|pfcount|p?subscribe|pubsub|json\.get|ft\.(?:search|info|_list)|(?:config|slowlog) get|client (?:list|info)|cluster (?:info|nodes|slots)|memory (?:usage|stats|doctor)|latency|acl (?:list|whoami))(?: |$)/

export const MONGO_READS =
  /^(?:find|findOne|count\w*|estimatedDocumentCount|distinct|aggregate|explain|get\w+|list\w+|stats|\w*[sS]tatus|\w+Size|version|hello|isMaster|currentOp|limit|skip|sort|project|pretty|toArray|forEach|map|filter|join|next|hasNext|print\w*|log|stringify|keys|toString|\w+Id|\w*Date)$/

export const MONGO_READING_COMMAND = /(?:run|admin)Command\(\s*\{\s*(?:ping|hello|buildInfo|serverStatus|\w+Stats|list\w+)\s*:/g
