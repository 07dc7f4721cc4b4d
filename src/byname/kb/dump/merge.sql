-- The second pass over a dump, run by DuckDB, which spills to disk what does not fit in memory.
-- The views articles, listings, entries, redirects, links, sample and facts come from extract.py.
-- `key` is the hash of a title. Steps are small, since all joins of one statement share the memory.

-- A page that moved while the dump was made can be in it twice.
CREATE TABLE present AS
SELECT key, max(id) AS id FROM (
    SELECT key, id FROM articles UNION ALL SELECT key, id FROM listings
    UNION ALL SELECT key, id FROM redirects
) GROUP BY key;

-- In a whole wiki a missing page does not exist. In an extract, where most links and many
-- redirects lead outside, a redirect or a listing is evidence that it does.
CREATE TABLE absent AS
SELECT target_key AS key, min(target) AS title
FROM (SELECT target_key, target FROM redirects UNION ALL SELECT target_key, target FROM entries)
ANTI JOIN present ON target_key = present.key
WHERE (SELECT count(key) < 0.5 * count(*) FROM links LEFT JOIN present ON target_key = key)
  AND (SELECT count(present.key) <= 0.9 * count(*)
       FROM redirects LEFT JOIN present ON target_key = present.key)
GROUP BY target_key;

-- Where each title ends up. Chains are followed back from their ends, so loops drop out.
CREATE TABLE hops AS
SELECT DISTINCT key, target_key, section FROM redirects SEMI JOIN present USING (key, id);

CREATE TABLE resolved AS
WITH RECURSIVE chain (key, page, section, length) AS (
    SELECT key, key, false, 0
    FROM (SELECT key FROM present ANTI JOIN hops USING (key) UNION ALL SELECT key FROM absent)
    UNION ALL
    SELECT hops.key, page, hops.section OR chain.section, length + 1
    FROM hops JOIN chain ON hops.target_key = chain.key WHERE length < 100
) SELECT key, page, section FROM chain;

CREATE TABLE edges AS
SELECT DISTINCT id, page FROM links JOIN resolved ON target_key = key;

CREATE TABLE titles AS
SELECT DISTINCT key AS page, id, title FROM articles SEMI JOIN present USING (key, id);
INSERT INTO titles SELECT key, NULL, title FROM absent;

CREATE TABLE inlinks AS
SELECT page, count(*) AS popularity FROM edges ANTI JOIN titles USING (id, page) GROUP BY page;

CREATE TABLE unsorted AS
SELECT page, id, title, coalesce(popularity, 0) AS popularity
FROM titles LEFT JOIN inlinks USING (page);

CREATE TABLE numbered AS
SELECT row_number() OVER (ORDER BY popularity DESC, title)::INTEGER AS number, * FROM unsorted;

CREATE TABLE graph AS
SELECT here.number AS source, there.number AS target
FROM edges JOIN numbered here USING (id) JOIN numbered there ON edges.page = there.page
WHERE here.number != there.number;

DROP TABLE edges;

-- The titles that are names for a whole article. A section is not its host page.
CREATE TABLE targets AS
SELECT key AS target_key, number FROM resolved JOIN numbered USING (page) WHERE NOT section;

CREATE TABLE known AS
SELECT number, kind, value FROM facts JOIN numbered USING (id)
UNION ALL SELECT number, kind, value FROM facts JOIN numbered USING (title);

CREATE TABLE names AS
SELECT DISTINCT title AS name, number, 'redirect' AS source, 1::BIGINT AS uses
FROM redirects SEMI JOIN present USING (key, id) JOIN targets ON key = targets.target_key;

INSERT INTO names
SELECT DISTINCT name, number, 'disambiguation', 1
FROM (SELECT key, name FROM listings UNION ALL SELECT key, name FROM redirects)
JOIN resolved USING (key)
JOIN (SELECT key AS page, id FROM listings) USING (page)
JOIN entries USING (id) JOIN targets USING (target_key);

INSERT INTO names
SELECT anchor, number, 'anchor', count(*) FROM links JOIN targets USING (target_key)
WHERE anchor IS NOT NULL AND NOT section GROUP BY anchor, number;

INSERT INTO names SELECT DISTINCT value, number, 'alias', 1 FROM known WHERE kind = 'alias';

-- A page comes more than once where two dumps speak of it. Grouping text would not spill.
CREATE VIEW pages AS
SELECT number, numbered.title, qid, coalesce(stated_type, type), popularity, english_title,
       coalesce(stated_description, description, '')
FROM numbered
LEFT JOIN (SELECT key AS page, id, type, description FROM articles) USING (page, id)
LEFT JOIN (SELECT number, value AS qid FROM known WHERE kind = 'qid') USING (number)
LEFT JOIN (SELECT number, value AS stated_type FROM known WHERE kind = 'type') USING (number)
LEFT JOIN (SELECT number, value AS english_title FROM known WHERE kind = 'lang:en') USING (number)
LEFT JOIN (SELECT number, value AS stated_description FROM known WHERE kind = 'description')
    USING (number)
ORDER BY ALL;

-- Of the sampled pages that use a word or a name of up to three words, how many link it.
CREATE TABLE sampled AS
SELECT DISTINCT id FROM sample WHERE by_chance OR getvariable('small')
ORDER BY id * 40503 % 65521, id LIMIT 30000;

CREATE VIEW link_counts AS
WITH phrases AS (
    SELECT id, unnest(list_distinct(
        list_transform(range(1, len(words)), lambda i: words[i] || ' ' || words[i + 1])
        || list_transform(range(1, len(words) - 1),
                          lambda i: words[i] || ' ' || words[i + 1] || ' ' || words[i + 2])
    )) AS phrase FROM sample SEMI JOIN sampled USING (id)
), used AS (
    SELECT unnest(list_distinct(words)) AS phrase FROM sample SEMI JOIN sampled USING (id)
    UNION ALL
    SELECT phrase FROM phrases WHERE hash(phrase) IN (
        SELECT hash(lower(split_part(name, ' (', 1)))
        FROM (SELECT name FROM names UNION ALL SELECT title FROM numbered)
    )
)
SELECT phrase, coalesce(linking, 0), using_it
FROM (SELECT phrase, count(*) AS using_it FROM used GROUP BY phrase HAVING count(*) >= 3)
LEFT JOIN (
    SELECT lower(anchor) AS phrase, count(DISTINCT id) AS linking
    FROM links SEMI JOIN sampled USING (id) GROUP BY phrase
) USING (phrase);
