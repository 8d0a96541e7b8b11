CREATE TABLE customers (id bigint PRIMARY KEY, name text NOT NULL, country text NOT NULL);
INSERT INTO customers VALUES (1, 'Aas', 'Norway'), (2, 'Berg', 'Norway'), (3, 'Costa', 'Portugal');

CREATE TABLE sales (
  minute timestamptz,
  country text,
  orders integer NOT NULL,
  total numeric(12, 2) NOT NULL,
  PRIMARY KEY (minute, country));
